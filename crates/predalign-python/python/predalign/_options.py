"""The types of the options that several calls take."""

import os
from typing import Literal, TypeAlias

Path: TypeAlias = str | os.PathLike[str]
Effort: TypeAlias = Literal["fast", "careful"]
ComparedAs: TypeAlias = Literal["versions", "reports"]
Method: TypeAlias = Literal["lemma", "greedy", "word-align", "mincut", "nearest", "learned"]
FragmentMethod: TypeAlias = Literal["giza", "vp", "parole", "parole-wn", "aligned"]
PairMethod: TypeAlias = Literal["headline", "story"]
Preset: TypeAlias = Literal["sentences", "texts", "tuned"]
DateOrder: TypeAlias = Literal["day-first", "month-first"]
