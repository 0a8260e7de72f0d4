"""A labelled sample of fragment pairs, by the measures of Regneri, Wang and Pinkal (2014), section 5.2.

These figures are shares from 0 to 1, as in the paper.

precision                 pairs labelled "paraphrase"
relaxed_precision         all but those labelled "unrelated", as in the paper's formula
relaxed_without_invalid   all but the "unrelated" and the "invalid", as in the paper's reported total
"""

from .common import Counts, Figures


def figures(labels: Counts) -> Figures:
    count = labels.total()
    return {
        "precision": round(labels["paraphrase"] / count, 2),
        "relaxed_precision": round(1 - labels["unrelated"] / count, 2),
        "relaxed_without_invalid": round(1 - (labels["unrelated"] + labels["invalid"]) / count, 2),
    }
