"""A semantic diff for English text.

>>> import predalign
>>> diff = predalign.align("Brill Foods bought the dairy.", "The dairy was acquired by Brill Foods.")
>>> [predicate.text for predicate in diff.predicates(diff.links[0])]
['bought', 'acquired']
"""

from . import records
from ._native import VERSION as __version__
from .aligner import Aligner, align, align_many, check, check_many, diff, diff_many, fragments, parse
from .corpus import mine, pair
from .errors import InputError, ModelError, OptionError, PredalignError
from .files import read
from .records import Comparison, File, Fragments, Pair, Parse, Survey
from .testing import assert_supported

__all__ = [
    "Aligner",
    "Comparison",
    "File",
    "Fragments",
    "InputError",
    "ModelError",
    "OptionError",
    "Pair",
    "Parse",
    "PredalignError",
    "Survey",
    "__version__",
    "align",
    "align_many",
    "assert_supported",
    "check",
    "check_many",
    "diff",
    "diff_many",
    "fragments",
    "mine",
    "pair",
    "parse",
    "read",
    "records",
]
