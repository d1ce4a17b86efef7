"""How mixed a group of rows is.

Each measure takes one group's totals, such as `[6, 4]`, or an array with
the totals of many groups down its first axis. Fractions stay exact.
"""

from typing import Any

import numpy as np


def class_shares(counts: Any) -> Any:
    """Each class's count over the total count."""
    counts = np.asarray(counts)
    return counts / counts.sum(axis=0)


def gini(counts: Any) -> Any:
    """Gini impurity: one minus the sum of the squared class shares."""
    p = class_shares(counts)
    return 1 - (p**2).sum(axis=0)


def entropy(counts: Any) -> Any:
    """Entropy in bits: minus the sum of p log2(p) over the classes."""
    p = np.asarray(class_shares(counts), dtype=float)
    log_p = np.log2(p + (p == 0))  # an absent class adds 0 * log2(1)
    return 0 - (p * log_p).sum(axis=0)  # a bare minus would print -0.0


def squared_error(totals: Any) -> Any:
    """Mean squared distance from the mean, from sums of 1, y and y²."""
    n, sum_y, sum_y_squared = totals
    return sum_y_squared / n - (sum_y / n) ** 2


def weighted_impurity(n_left: Any, left: Any, n_right: Any, right: Any) -> Any:
    """The two sides' impurities, each weighted by its share of the rows."""
    return (n_left * left + n_right * right) / (n_left + n_right)
