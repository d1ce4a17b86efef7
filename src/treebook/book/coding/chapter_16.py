"""Chapter 16's coding exercises: missing values, categories and ordered statistics."""

from typing import Any

import numpy as np

from treebook.book.coding.chapter_15 import gradients
from treebook.lessons.plain.categories import (
    category_split,
    missing_split,
    ordered_codes,
)
from treebook.lessons.plain.second_order import split_gain
from treebook.lessons.plain.tree import midpoints
from treebook.press.coding.exercise import CodingExercise, Inputs, Mistake

# Every input has a split that gains something, so a search may start from a gain of 0.
LEAST_GAIN = 1e-9


def gains_with_blanks(values: Any, g: Any, h: Any, lam: float) -> bool:
    if not 1 < np.isfinite(values).sum() < len(values):
        return False
    threshold, left = missing_split(values, g, h, lam)
    yes = np.where(np.isnan(values), left, values <= threshold)
    return split_gain(g, h, yes, lam) > LEAST_GAIN


def values_with_blanks(rng: np.random.Generator, size: int) -> Inputs:
    values = rng.permutation(size).astype(float)
    values[rng.permutation(size)[: size // 3]] = np.nan
    inputs = {"values": values, **gradients(rng, size), "lam": 1}
    return inputs if gains_with_blanks(**inputs) else values_with_blanks(rng, size)


def sends_as_well(
    got: Any, expected: Any, values: Any, g: Any, h: Any, lam: float
) -> bool:
    """Any midpoint and side with the highest gain are right."""
    missing = np.isnan(values)
    mine, best = (
        split_gain(g, h, np.where(missing, bool(left), values <= threshold), lam)
        for threshold, left in (got, expected)
    )
    return bool(got[0] in midpoints(values[~missing]) and np.isclose(mine, best))


def missing_by_filling(values: Any, g: Any, h: Any, lam: float) -> Any:
    tried = [
        (split_gain(g, h, np.nan_to_num(values, nan=fill) <= t, lam), t, fill < 0)
        for t in midpoints(values[np.isfinite(values)])
        for fill in (-1e9, 1e9)
    ]
    return max(tried)[1:]


MISSING = CodingExercise(
    id="missing-split",
    title="Learn the default direction",
    minutes=8,
    task="`values` is one feature, with `np.nan` where it is missing. Try each midpoint "
    "of the known values with the missing rows on each side. Return the best threshold, "
    "and `True` if the missing rows go left. You have `midpoints` and `split_gain`.",
    solution=missing_split,
    starter="""
        missing = np.isnan(values)
        best, highest = ..., -np.inf
        for threshold in midpoints(values[~missing]):
            ...
        return best
    """,
    hints=(
        "Any comparison with `np.nan` is false, so `values <= threshold` sends it right.",
        "`(values <= threshold) | missing` sends it left. Score both with `split_gain`.",
    ),
    inputs=values_with_blanks,
    sizes=range(3, 10),
    rows=("values", "g", "h"),
    valid=gains_with_blanks,
    agrees=sends_as_well,
    mistakes=(
        Mistake("The missing rows always go right.", {"(True, False)": "(False,)"}),
        Mistake("The missing rows always go left.", {"(True, False)": "(True,)"}),
        Mistake(
            "The side is reversed. True means that the missing rows go left, to yes.",
            {"threshold), go_left)": "threshold), not go_left)"},
        ),
    ),
    another=missing_by_filling,
)


def gains_by_category(column: Any, g: Any, h: Any, lam: float) -> bool:
    if len(set(column)) < 2:
        return False
    yes = np.isin(column, category_split(column, g, h, lam))
    return split_gain(g, h, yes, lam) > LEAST_GAIN


def grouped_rows(rng: np.random.Generator, size: int) -> Inputs:
    column = np.array(list("abcde"))[rng.permutation(size) % 5]
    inputs = {"column": column, **gradients(rng, size), "lam": 0}
    return inputs if gains_by_category(**inputs) else grouped_rows(rng, size)


def groups_as_well(
    got: Any, expected: Any, column: Any, g: Any, h: Any, lam: float
) -> bool:
    """Either side of any best split is right."""
    mine, best = (np.isin(column, list(group)) for group in (got, expected))
    if mine.all() or not mine.any():
        return False
    return bool(np.isclose(split_gain(g, h, mine, lam), split_gain(g, h, best, lam)))


def split_from_the_top(column: Any, g: Any, h: Any, lam: float) -> Any:
    names, codes = np.unique(column, return_inverse=True)
    order = names[np.argsort(np.bincount(codes, g) / np.bincount(codes, h))]
    groups = [order[:k] for k in range(1, len(names))]
    return groups[
        np.argmax([split_gain(g, h, np.isin(column, s), lam) for s in groups])
    ]


CATEGORIES = CodingExercise(
    id="category-split",
    title="A native split",
    minutes=10,
    task="`column` holds each row's category. Sort the categories by $-G/H$, try each cut "
    "of that order, and return the list of the categories on one side of the best cut. "
    "You have `split_gain`.",
    solution=category_split,
    starter="""
        names = np.unique(column).tolist()
        # np.isin(column, group) is true for the rows whose category is in group.
        return ...
    """,
    hints=(
        "`sorted(names, key=f)` sorts by `f(name)`. A category's rows are `column == name`.",
        "The groups to try are `order[:1]`, `order[:2]` and so on, but not the whole list.",
    ),
    inputs=grouped_rows,
    sizes=range(2, 11),
    examples=(
        # Sorted by G alone, the best group is not at either end.
        {
            "column": np.array(["a", "b", "c"]),
            "g": np.array([0.5, 0.25, 0.75]),
            "h": np.array([0.125, 0.25, 1.0]),
            "lam": 0,
        },
    ),
    rows=("column", "g", "h"),
    valid=gains_by_category,
    agrees=groups_as_well,
    mistakes=(
        Mistake(
            "The categories stay in alphabetical order. Sort them by −G/H.",
            {", key=pull": ""},
        ),
        Mistake(
            "This tries one category at a time, as one-hot columns do.",
            {"order[:k] for k in range(1, len(order))": "[name] for name in order"},
        ),
        Mistake(
            "The categories are sorted by G alone. Divide it by H.",
            {" / h[rows].sum()": ""},
        ),
    ),
    another=split_from_the_top,
)


def codes_by_running_totals(column: Any, y: Any, prior: float, m: float) -> Any:
    totals: dict[Any, tuple[float, float]] = {}
    codes = []
    for category, label in zip(column, y, strict=True):
        ones, rows = totals.get(category, (m * prior, m))
        codes.append(ones / rows)
        totals[category] = ones + label, rows + 1
    return codes


ORDERED = CodingExercise(
    id="ordered-codes",
    title="Ordered target statistics",
    minutes=6,
    task="The rows are already shuffled. Give each row the smoothed mean of the labels "
    "of the earlier rows in its category.",
    solution=ordered_codes,
    starter="""
        codes = np.zeros(len(y))
        for row, category in enumerate(column):
            # smoothed_mean(labels, prior, m) takes an array, even an empty one.
            ...
        return codes
    """,
    hints=(
        "The earlier rows' categories are `column[:row]`, and their labels `y[:row]`.",
        "`y[:row][mask]` keeps the earlier labels where `mask` is true.",
    ),
    inputs=lambda rng, size: {
        "column": rng.choice(list("abc"), size),
        "y": rng.integers(0, 2, size),
        "prior": float(rng.choice([0.2, 0.5])),
        "m": int(rng.integers(1, 3)),
    },
    rows=("column", "y"),
    mistakes=(
        Mistake("Each row's own label leaks into its code.", {"[:row]": "[: row + 1]"}),
        Mistake(
            "Every row of the category is used, not only earlier ones.", {"[:row]": ""}
        ),
        Mistake(
            "Earlier rows of other categories are counted too.",
            {"[column[:row] == category]": ""},
        ),
    ),
    another=codes_by_running_totals,
)

EXERCISES = (MISSING, CATEGORIES, ORDERED)
