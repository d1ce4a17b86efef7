"""A tree small enough to read, with the arithmetic of its first question."""

from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from treebook.core.impurity import gini, weighted_impurity
from treebook.core.thresholds import candidate_thresholds
from treebook.shapes import trees
from treebook.shapes.labels import distinct_labels, shortened

SMALL_DEPTH = 3


def fit_small_tree(X: pd.DataFrame, y: pd.Series, seed: int) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(max_depth=SMALL_DEPTH, random_state=seed).fit(X, y)


def draw_tree(
    tree: DecisionTreeClassifier, X: pd.DataFrame, classes: list[str]
) -> dict[str, Any]:
    names = distinct_labels(" ".join(pair).strip() for pair in X.columns)
    wording = {
        name: question
        for name, (column, part) in zip(names, X.columns, strict=True)
        if (question := _yes_no_question(shortened(column), shortened(part)))
    }
    return trees.diagram(tree, names, classes=distinct_labels(classes), wording=wording)


def first_split(
    tree: DecisionTreeClassifier, X: pd.DataFrame, y: pd.Series
) -> dict[str, Any] | None:
    """The root's question and its Gini arithmetic, or None if no question divides the rows."""
    if tree.get_depth() == 0:
        return None
    column, part = X.columns[tree.tree_.feature[0]]
    values = X[column, part].to_numpy()
    yes = values.astype(float) <= tree.tree_.threshold[0]
    # Through their shortest spellings, the 32-bit neighbours become the numbers in the file.
    neighbours = [
        float(str(value)) for value in (values[yes].max(), values[~yes].min())
    ]
    (threshold,) = candidate_thresholds(neighbours)

    parent, left, right = (
        _group(y[rows], y.nunique()) for rows in (yes | ~yes, yes, ~yes)
    )
    weighted = weighted_impurity(
        left["n"], left["impurity"], right["n"], right["impurity"]
    )
    decrease = parent["impurity"] - weighted
    for group in (parent, left, right):
        group["impurity"] = float(group["impurity"])
    return {
        "column": column,
        "question": _yes_no_question(column, part)
        or f"{column} {part}".strip() + f" ≤ {threshold:.12g}",
        "parent": parent,
        "left": left,
        "right": right,
        "weighted": float(weighted),
        "decrease": float(decrease),
    }


def _yes_no_question(column: str, part: str) -> str | None:
    """`Sex = male ≤ 0.5` in words."""
    if part.startswith("= "):
        return f"{column} is not {part.removeprefix('= ')}"
    return f"{column} is known" if part == "is missing" else None


def _group(y: pd.Series, n_classes: int) -> dict[str, Any]:
    counts = np.bincount(y, minlength=n_classes).tolist()
    exact: Any = np.array([Fraction(count) for count in counts])
    return {"n": len(y), "counts": counts, "impurity": gini(exact)}
