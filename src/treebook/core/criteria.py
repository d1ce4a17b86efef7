"""What a tree adds up over a group of rows, and how it reads the totals.

`group` gives each row's group, from 0 to `n_groups - 1`. The totals of all
groups come back side by side, one column a group.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from treebook.core.arrays import Array
from treebook.core.impurity import class_shares, entropy, gini, squared_error

CLASS_IMPURITIES = {"gini": gini, "entropy": entropy}


def add_by_group(amounts: Array, group: Array, n_groups: int) -> Array:
    """Each group's sum. The amounts repeat for each feature in `group`."""
    sums = np.zeros(n_groups, dtype=amounts.dtype)
    repeated = amounts[None].repeat(group.size // amounts.size, axis=0)
    np.add.at(sums, group.ravel(), repeated.ravel())
    return sums


@dataclass
class ClassCriterion:
    """For classes numbered from 0: the totals are the classes' weights."""

    impurity: Callable[[Any], Any]
    n_outputs: int

    def totals(self, y: Array, w: Array, group: Array, n_groups: int) -> Array:
        cell = y * n_groups + group  # one cell for each class in each group
        sums = add_by_group(w, cell, self.n_outputs * n_groups)
        return sums.reshape(self.n_outputs, n_groups)

    def weight(self, totals: Array) -> Any:
        return totals.sum(axis=0)

    def answer(self, totals: Array, y: Array) -> Any:
        """A leaf answers with its class shares."""
        return class_shares(totals)


class NumberCriterion:
    """For numbers: the totals are the weighted sums of 1, y and y²."""

    impurity = staticmethod(squared_error)
    n_outputs = 1

    def totals(self, y: Array, w: Array, group: Array, n_groups: int) -> Array:
        # Measure from the node's first y: small numbers keep their digits.
        y = y - y[..., :1]
        amounts = w, w * y, w * y**2
        return np.array([add_by_group(a, group, n_groups) for a in amounts])

    def weight(self, totals: Array) -> Any:
        return totals[0]

    def answer(self, totals: Array, y: Array) -> Any:
        """A leaf answers with its mean."""
        return y[..., 0] + totals[1:2] / totals[0]


Criterion = ClassCriterion | NumberCriterion
