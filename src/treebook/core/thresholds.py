"""Where a question may cut a feature."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treebook.core.arrays import Array


def midpoint(low: Array, high: Array) -> Array:
    """Halfway between two values, as a person would write it.

    Floats put the middle of 0.1091 and 0.1103 just below 0.1097. Rounding
    to 15 digits makes the threshold that is used the one that is printed.
    """
    with np.errstate(all="ignore"):
        size = np.maximum(abs(low), abs(high))
        scale = 10.0 ** (14 - np.floor(np.log10(size)))
        middle = low / 2 + high / 2
        written = np.rint(middle * scale) / scale
    # Very close values leave no room to round, or none between them.
    middle = np.where((low < written) & (written < high), written, middle)
    return np.where(middle < high, middle, low)


def candidate_thresholds(values: ArrayLike) -> list[Any]:
    """The midpoints of neighbouring distinct values, from low to high."""
    distinct = np.unique(np.asarray(values, dtype=float))
    return list(midpoint(distinct[:-1], distinct[1:]).tolist())
