"""The fast search for each node's best question."""

from dataclasses import dataclass

import numpy as np

from treebook.core.arrays import Array
from treebook.core.criteria import Criterion
from treebook.core.impurity import weighted_impurity
from treebook.core.thresholds import midpoint

TIE = 1e-10  # scores this close, as a share of the node's impurity, are tied


@dataclass
class Rules:
    """A tree's checked settings."""

    criterion: Criterion
    max_depth: float
    min_samples_split: int
    min_samples_leaf: int
    max_features: int
    thresholds: str
    rng: np.random.Generator


def best_questions(
    X: Array,
    rows: Array,
    tallies: Array,
    impurity: Array,
    features: Array,
    rules: Rules,
) -> tuple[Array, Array]:
    criterion = rules.criterion
    values = X[rows[:, None, :], features[:, :, None]]
    order = values.argsort(axis=-1)
    values = np.take_along_axis(values, order, -1)
    ordered = np.take_along_axis(tallies[:, :, None, :], order[None], -1)
    left = ordered.cumsum(-1)[..., :-1]
    right = ordered[..., ::-1].cumsum(-1)[..., -2::-1]
    scores = weighted_impurity(
        criterion.weight(left),
        criterion.impurity(left),
        criterion.weight(right),
        criterion.impurity(right),
    )
    low, high = values[..., :-1], values[..., 1:]
    n = rows.shape[1]
    sizes = np.arange(1, n)
    allowed = (low < high) & (
        np.minimum(sizes, n - sizes) >= rules.min_samples_leaf
    )
    if rules.thresholds == "mean":
        mean = values.mean(-1, keepdims=True)
        allowed &= (low <= mean) & (mean < high)
    scores = np.where(allowed, scores, np.inf).reshape(len(rows), -1)
    lowest = scores.min(1)
    place, gap = np.divmod(
        (scores <= (lowest + TIE * impurity)[:, None]).argmax(1), n - 1
    )
    at = np.arange(len(rows)), place, gap
    threshold = (
        mean[at[0], place, 0]
        if rules.thresholds == "mean"
        else midpoint(low[at], high[at])
    )
    return np.where(lowest < np.inf, features[at[:2]], -1), threshold
