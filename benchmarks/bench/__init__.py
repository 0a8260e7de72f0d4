"""predalign beside its peers, and against itself at other sizes."""
