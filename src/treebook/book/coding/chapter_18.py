"""Chapter 18's coding exercises: partial dependence and Shapley values."""

from typing import Any

import numpy as np

from treebook.lessons.plain.explaining import (
    partial_dependence,
    path_mean,
    shapley,
    subsets,
)
from treebook.lessons.plain.tree import Node, grow, predict
from treebook.press.coding.exercise import CodingExercise, Inputs, Mistake


def tree_on_two_features(rng: np.random.Generator, size: int) -> tuple[Node, Any]:
    """A tree of depth 2 whose leaves answer with a risk, and its rows."""
    X = np.column_stack([rng.permutation(size) + 1 for _ in range(2)])
    y = rng.permutation(np.arange(size) % 2)
    return grow(X, y, 2, answer=lambda labels: round(float(labels.mean()), 2)), X


def tree_and_grid(rng: np.random.Generator, size: int) -> Inputs:
    tree, X = tree_on_two_features(rng, size)
    feature = int(rng.integers(2))
    return {"tree": tree, "X": X, "feature": feature, "grid": [1, size]}


def dependence_row_by_row(tree: Node, X: Any, feature: int, grid: Any) -> Any:
    chosen = np.arange(X.shape[1]) == feature
    return [np.mean(predict(tree, np.where(chosen, value, X))) for value in grid]


DEPENDENCE = CodingExercise(
    id="partial-dependence",
    title="Partial dependence",
    minutes=5,
    task="For each value in `grid`, put that value in the column `feature` of every row, "
    "and average the tree's predictions. Return the means. You have `predict(tree, X)`.",
    solution=partial_dependence,
    starter="""
        means = []
        for value in grid:
            changed = X.astype(float)  # a copy
            ...
        return np.array(means)
    """,
    hints=(
        "`changed[:, feature] = value` fills a whole column.",
        "Then append `predict(tree, changed).mean()`.",
    ),
    inputs=tree_and_grid,
    sizes=range(3, 10),
    rows=("X",),
    mistakes=(
        Mistake(
            "The tree is asked about the rows as they were. Give it the changed ones.",
            {"predict(tree, changed)": "predict(tree, X)"},
        ),
        Mistake(
            "That is the prediction for the mean row. Predict first, and then average.",
            {
                "predict(tree, changed)": "predict(tree, "
                "changed.mean(axis=0, keepdims=True))"
            },
        ),
        Mistake(
            "Every column is overwritten. The other features keep their own values.",
            {"changed[:, feature]": "changed[:]"},
        ),
        Mistake(
            "changed[feature] is a row. A column is changed[:, feature].",
            {"changed[:, feature]": "changed[feature]"},
        ),
    ),
    another=dependence_row_by_row,
)


def table_of_means(rng: np.random.Generator, size: int) -> Inputs:
    v = {known: int(rng.integers(10)) / 10 for known in subsets(size)}
    return {"v": v, "n": size}


def shapley_by_subsets(v: Any, n: int) -> Any:
    """Average the steps within each size of subset, and then over the sizes."""

    def mean_step(feature: int, size: int) -> Any:
        before = [known for known in v if len(known) == size and feature not in known]
        return np.mean([v[tuple(sorted({*s, feature}))] - v[s] for s in before])

    return [np.mean([mean_step(j, size) for size in range(n)]) for j in range(n)]


SHAPLEY = CodingExercise(
    id="shapley",
    title="Shapley values",
    minutes=8,
    task="`v` maps each set of known features to the mean prediction. A set is a sorted "
    "tuple, such as `()` or `(0, 2)`. Return the Shapley value of each of the `n` features.",
    solution=shapley,
    starter="""
        orders = list(permutations(range(n)))
        total = np.zeros(n)
        for order in orders:
            known = ()
            # Reveal the features in this order, and credit each with its step.
            ...
        return ...
    """,
    hints=(
        "`more = tuple(sorted([*known, feature]))` is the set with one more feature.",
        "The step is `v[more] - v[known]`. After it, `known` becomes `more`.",
    ),
    inputs=table_of_means,
    sizes=range(2, 5),
    mistakes=(
        Mistake(
            "The steps are added up. Divide by the number of orders.",
            {" / len(orders)": ""},
        ),
        Mistake(
            "This divides by the number of features. Divide by the number of orders.",
            {" / len(orders)": " / n"},
        ),
        Mistake(
            "The keys of v are sorted. Sort the tuple before you look it up.",
            {"sorted(": "list("},
        ),
        Mistake(
            "Every step starts from knowing nothing. Remember what has been revealed.",
            {"known = more": "pass"},
        ),
        Mistake(
            "Only one order is used. Average over all of them.",
            {"list(permutations(range(n)))": "[range(n)]"},
        ),
        Mistake(
            "The sign is reversed. A step is the mean after, minus the mean before.",
            {"v[more] - v[known]": "v[known] - v[more]"},
        ),
    ),
    another=shapley_by_subsets,
)


def tree_and_row(rng: np.random.Generator, size: int) -> Inputs:
    tree, _ = tree_on_two_features(rng, size)
    row = rng.integers(1, size, 2) + 0.5  # often on a threshold
    return {"node": tree, "row": row, "known": subsets(2)[rng.integers(3)]}


def path_mean_by_leaves(node: Node, row: Any, known: Any) -> Any:
    total, waiting = 0.0, [(node, 1.0)]
    while waiting:
        node, weight = waiting.pop()
        if "feature" not in node:
            total += weight * node["value"]
        elif node["feature"] in known:
            no = row[node["feature"]] > node["threshold"]
            waiting.append((node["right" if no else "left"], weight))
        else:
            for side in (node["left"], node["right"]):
                waiting.append((side, weight * len(side["y"]) / len(node["y"])))
    return total


PATH = CodingExercise(
    id="path-mean",
    title="The path-dependent mean",
    minutes=8,
    task="Return the tree's mean answer for `row`, when only the features in `known` are "
    'known. `len(node["y"])` counts a node\'s training rows.',
    solution=path_mean,
    starter="""
        if "feature" not in node:
            return node["value"]
        left = path_mean(node["left"], row, known)
        right = path_mean(node["right"], row, known)
        # Choose one side if the feature is known. If not, mix the two.
        return ...
    """,
    hints=(
        '`node["feature"] in known` says whether you can answer the question.',
        'The left side\'s share is `len(node["left"]["y"]) / len(node["y"])`.',
    ),
    inputs=tree_and_row,
    sizes=range(3, 10),
    mistakes=(
        Mistake(
            "The two sides count equally. Weight each by its share of the rows.",
            {'len(node["left"]["y"]) / len(node["y"])': "0.5"},
        ),
        Mistake(
            "The shares are swapped.",
            {'len(node["left"]["y"])': 'len(node["right"]["y"])'},
        ),
        Mistake("A value equal to the threshold goes left.", {"<=": "<"}),
    ),
    another=path_mean_by_leaves,
)

EXERCISES = (DEPENDENCE, SHAPLEY, PATH)
