"""Chapter 15's coding exercises: XGBoost's gain, its search, and its histograms."""

from typing import Any

import numpy as np

from treebook.book.coding.showing import scores_on_titanic
from treebook.lessons.plain.boosting import add_trees
from treebook.lessons.plain.second_order import (
    gain_split,
    histogram_gains,
    newton_boost,
    split_gain,
)
from treebook.lessons.plain.tree import midpoints
from treebook.press.coding.exercise import CodingExercise, Inputs, Mistake


def gradients(rng: np.random.Generator, size: int) -> Inputs:
    """Quarters, whose sums are exact, so that rounding never decides a comparison."""
    return {"g": rng.integers(-3, 4, size) / 4, "h": rng.integers(1, 3, size) / 4}


def gain_by_values(g: Any, h: Any, yes: Any, lam: float) -> Any:
    def saving(rows: Any) -> Any:
        return sum(g[rows]) * (sum(g[rows]) / (sum(h[rows]) + lam))

    return saving(yes) + saving(~yes) - saving(yes | ~yes)


GAIN = CodingExercise(
    id="split-gain",
    title="A split's gain",
    minutes=5,
    task="A node's rows have the gradients `g` and the Hessians `h`, and `yes` is true "
    "for those that go left. Return the gain, as the libraries report it. "
    "(`lambda` is a reserved word in Python, so $\\lambda$ is `lam`.)",
    solution=split_gain,
    starter="""
        # similarity(G, H, lam) returns G**2 / (H + lam).
        return ...
    """,
    hints=(
        "The left side's G is `g[yes].sum()`, and the right side's rows are `~yes`.",
        "Add the two sides' similarity scores, and subtract that of all the rows.",
    ),
    inputs=lambda rng, size: {
        **gradients(rng, size),
        "yes": rng.permutation(size) < rng.integers(1, size),
        "lam": int(rng.integers(0, 3)),
    },
    sizes=range(2, 10),
    rows=("g", "h", "yes"),
    valid=lambda yes, **_: yes.any() and not yes.all(),
    mistakes=(
        Mistake(
            "The parent's similarity score is not subtracted.",
            {" - similarity(g.sum(), h.sum(), lam)": ""},
        ),
        Mistake(
            "That is the paper's gain. The libraries leave out the half.",
            {"return float(": "return 0.5 * float("},
        ),
        Mistake("λ is left out. Add it to each H.", {".sum(), lam)": ".sum(), 0)"}),
    ),
    another=gain_by_values,
)


def search_inputs(rng: np.random.Generator, size: int) -> Inputs:
    return {
        "X": rng.integers(0, 6, (size, 2)),
        **gradients(rng, size),
        "lam": 1,
        "gamma": float(rng.choice([0, 0.3, 0.7])),
        "min_child_weight": float(rng.choice([0, 0.5, 1])),
    }


def gains_as_much(got: Any, expected: Any, **inputs: Any) -> bool:
    """Any allowed midpoint with the highest gain is right."""
    if got is None or expected is None:
        return got is expected
    X, g, h, lam = (inputs[name] for name in ("X", "g", "h", "lam"))
    mine, best = (X[:, feature] <= threshold for feature, threshold in (got, expected))
    return bool(
        got[1] in midpoints(X[:, got[0]])
        and min(h[mine].sum(), h[~mine].sum()) >= inputs["min_child_weight"]
        and np.isclose(split_gain(g, h, mine, lam), split_gain(g, h, best, lam))
    )


def split_by_listing(
    X: Any, g: Any, h: Any, lam: float, gamma: float, min_child_weight: float
) -> Any:
    found = [(gamma, np.inf, None)]
    for j in range(X.shape[1]):
        for t in midpoints(X[:, j]):
            left = X[:, j] <= t
            if h[left].sum() >= min_child_weight <= h[~left].sum():
                found.append((split_gain(g, h, left, lam), j, t))
    _, feature, threshold = max(found)
    return None if threshold is None else (feature, threshold)


def boosted_answers(library: Any, X_train: Any, y_train: Any, X_test: Any) -> Any:
    model = library.newton_boost(X_train, y_train, 20, 0.3, depth=3)
    return library.add_trees(model, X_test) > 0


SEARCH = CodingExercise(
    id="gain-split",
    title="XGBoost's search",
    minutes=10,
    task="Return the `(feature, threshold)` with the highest gain. Skip a question if "
    "either side's $H$ is below `min_child_weight`. Return `None` unless the gain is "
    "above `gamma`. Once it passes, your booster is scored on the Titanic.",
    solution=gain_split,
    starter="""
        best = None
        for feature, values in enumerate(X.T):
            for threshold in midpoints(values):
                yes = values <= threshold
                ...
        return best
    """,
    hints=(
        "Keep the highest gain so far. If it starts at `gamma`, no lower gain can win.",
        "Test `h[yes].sum()` and `h[~yes].sum()`, and `continue` if one is too small.",
    ),
    inputs=search_inputs,
    sizes=range(2, 10),
    tries=10,
    rows=("X", "g", "h"),
    agrees=gains_as_much,
    uses=(newton_boost, add_trees),
    mistakes=(
        Mistake("A gain below gamma is accepted.", {"None, gamma": "None, 0"}),
        Mistake(
            "min_child_weight is compared with numbers of rows. It is a sum of Hessians.",
            {"h[yes].sum(), h[~yes].sum()": "yes.sum(), (~yes).sum()"},
        ),
        Mistake(
            "Only the left side is held to min_child_weight.",
            {"min(h[yes].sum(), h[~yes].sum())": "h[yes].sum()"},
        ),
        Mistake(
            "This keeps the last gain above gamma. Remember the highest so far.",
            {"float(threshold)), gain": "float(threshold)), gamma"},
        ),
    ),
    another=split_by_listing,
    show=scores_on_titanic(boosted_answers),
)


def gains_by_masks(bins: Any, g: Any, h: Any, lam: float) -> Any:
    return [split_gain(g, h, bins <= k, lam) for k in range(bins.max())]


HISTOGRAM = CodingExercise(
    id="histogram-gains",
    title="Every gain from a histogram",
    minutes=8,
    task="`bins` holds each row's bin: 0, 1, 2 and so on. Return the gains of the cuts "
    "between neighbouring bins, from left to right. Try to do it with no loop.",
    solution=histogram_gains,
    starter="""
        # np.bincount(bins, weights=g) adds up g in each bin.
        return ...
    """,
    hints=(
        "`np.cumsum` of the bins' sums gives every left side's G. Drop the last one.",
        "A right side's G is `g.sum()` minus the left's. `similarity` takes arrays.",
    ),
    inputs=lambda rng, size: {
        "bins": rng.permutation(size) % int(rng.integers(2, 5)),
        **gradients(rng, size),
        "lam": int(rng.integers(1, 3)),
    },
    sizes=range(2, 10),
    uses=(split_gain,),
    mistakes=(
        Mistake(
            "Each bin is set against all the others. Use running totals.",
            {"np.cumsum(": "np.array("},
        ),
        Mistake("There is no cut after the last bin.", {"[:-1]": ""}),
        Mistake(
            "The parent's similarity score is not subtracted.",
            {" - similarity(g.sum(), h.sum(), lam)": ""},
        ),
    ),
    another=gains_by_masks,
)

EXERCISES = (GAIN, SEARCH, HISTOGRAM)
