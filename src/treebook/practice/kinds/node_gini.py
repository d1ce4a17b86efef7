"""The Gini impurity of a node, of the two sides of a question, and their weighted mean."""

from typing import Any

import numpy as np

from treebook.core.by_hand import Group, Split
from treebook.core.impurity import weighted_impurity
from treebook.practice.asked import Rounder, Version, about, weighted_mean
from treebook.practice.loans import Loans, split_values


def draw(loans: Loans, rng: np.random.Generator) -> Version:
    node = loans.mixed(rng, 9, 14)
    split = node.telling_split(rng, "gini")
    left, right = split.left, split.right
    return {
        "loans": node.columns(),
        "split": split_values(split),
        "asks": {
            "node": _gini(split.parent),
            "left": _gini(left),
            "right": _gini(right),
            "weighted": weighted_gini(
                split,
                swapped=weighted_impurity(
                    right.n, left.impurity, left.n, right.impurity
                ),
            ),
        },
    }


def weighted_gini(split: Split, **mistakes: Any) -> dict[str, Any]:
    sizes = split.left.n, split.right.n
    sides = split.left.impurity, split.right.impurity
    return about(
        split.weighted,
        lambda r: weighted_mean(sizes, sides, r),
        unweighted=sum(sides) / 2,
        **mistakes,
    )


def _gini(group: Group) -> dict[str, Any]:
    def steps(r: Rounder) -> list[float]:
        return [
            1 - sum(r(share) ** 2 for share in group.shares),
            1 - sum(r(share**2) for share in group.shares),
        ]

    return about(
        group.impurity,
        steps,
        squares=1 - group.impurity,
        one_class=1 - group.shares[1] ** 2,
    )
