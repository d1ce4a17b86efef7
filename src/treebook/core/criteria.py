"""What a tree adds up over its rows, and how it reads the totals."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from treebook.core.arrays import Array
from treebook.core.impurity import class_shares, entropy, gini, squared_error

CLASS_IMPURITIES = {"gini": gini, "entropy": entropy}


@dataclass
class ClassCriterion:
    """For classes numbered from 0: totals are the weights of the classes."""

    impurity: Callable[[Any], Any]
    n_classes: int

    def tally(self, y: Array, weights: Array) -> Array:
        """What each row adds to the totals: its weight, to its class."""
        return np.equal.outer(np.arange(self.n_classes), y) * weights

    def weight(self, totals: Array) -> Any:
        return totals.sum(axis=0)

    def answer(self, y: Array, weights: Array) -> Any:
        """A leaf answers with its class shares."""
        return class_shares(self.tally(y, weights).sum(axis=-1))


class NumberCriterion:
    """For numbers: totals are the weighted sums of 1, y and y**2."""

    impurity = staticmethod(squared_error)

    def tally(self, y: Array, weights: Array) -> Array:
        """What each row adds to the totals."""
        # A shift changes no distance, and small numbers keep their digits.
        y = y - y[..., :1]
        return np.array([weights, weights * y, weights * y**2])

    def weight(self, totals: Array) -> Any:
        return totals[0]

    def answer(self, y: Array, weights: Array) -> Any:
        """A leaf answers with its mean."""
        return np.array([(weights * y).sum(axis=-1) / weights.sum(axis=-1)])


Criterion = ClassCriterion | NumberCriterion
