"""Where a question may cut a feature."""

from itertools import pairwise
from math import floor, log10

import numpy as np
from numpy.typing import ArrayLike


def midpoint(low: float, high: float) -> float:
    """Halfway between two values, as a person would write it.

    Floats put the middle of 0.1091 and 0.1103 just below 0.1097. Keeping
    15 digits makes the threshold that is used the one that is printed.
    """
    places = 14 - floor(log10(max(abs(low), abs(high))))
    middle = round(low / 2 + high / 2, max(places, 0))
    return middle if low <= middle < high else low  # too close to halve


def candidate_thresholds(values: ArrayLike) -> list[float]:
    """The midpoints of neighbouring distinct values, from low to high."""
    distinct = np.unique(np.asarray(values, dtype=float)).tolist()
    return [midpoint(low, high) for low, high in pairwise(distinct)]
