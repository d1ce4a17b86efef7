"""A model's confusion matrix and measures, as pages quote them."""

from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treebook.core.measures import count_outcomes


def scores_of(y: ArrayLike, predicted: ArrayLike) -> dict[str, Any]:
    """The four cells, their useful sums, and accuracy, recall and precision."""
    counts = count_outcomes(y, predicted)
    return asdict(counts) | {
        "total": counts.total,
        "right": counts.tn + counts.tp,
        "positives": counts.tp + counts.fn,
        "flagged": counts.tp + counts.fp,
        "accuracy": counts.accuracy,
        "recall": counts.recall,
        "precision": counts.precision,
    }


def constant_scores(y: ArrayLike) -> dict[str, Any]:
    """The scores of always answering "paid"."""
    return scores_of(y, np.zeros_like(y))
