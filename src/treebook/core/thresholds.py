"""Where a question may cut a feature."""

from decimal import Decimal
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike


def midpoint(low: float, high: float) -> float:
    """Halfway between two values, as a person would work it out.

    Floats put the middle of 0.1091 and 0.1103 just below 0.1097. In
    decimals, the threshold that is used is the one that is printed.
    """
    middle = float((Decimal(repr(low)) + Decimal(repr(high))) / 2)
    return middle if low <= middle < high else low  # no float may lie between


def candidate_thresholds(values: ArrayLike) -> list[float]:
    """The midpoints of neighbouring distinct values, from low to high."""
    distinct = np.unique(np.asarray(values, dtype=float)).tolist()
    return [midpoint(low, high) for low, high in pairwise(distinct)]
