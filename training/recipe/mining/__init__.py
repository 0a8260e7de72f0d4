"""The models behind `fragments` and `mine`: the relation of two phrases, and implicit arguments."""
