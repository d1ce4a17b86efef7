"""Chapter 19's coding exercises: quantile loss, coverage and the conformal correction."""

from typing import Any

import numpy as np

from treebook.lessons.plain.quantiles import (
    conformal_correction,
    coverage,
    quantile_loss,
)
from treebook.press.coding.exercise import CodingExercise, Inputs, Mistake


def intervals(rng: np.random.Generator, size: int) -> Inputs:
    low = rng.integers(3, 9, size)
    high = low + rng.integers(1, 6, size)
    return {"y": rng.integers(0, 16, size), "low": low, "high": high}


def loss_by_maximum(y: Any, predicted: Any, tau: float) -> Any:
    return np.maximum(tau * (y - predicted), (1 - tau) * (predicted - y)).mean()


LOSS = CodingExercise(
    id="quantile-loss",
    title="Quantile loss",
    minutes=4,
    task="Return the mean quantile loss of the predictions, for the share `tau`.",
    solution=quantile_loss,
    starter="""
        r = y - predicted
        return ...
    """,
    hints=(
        "A row with `r >= 0` costs `tau * r`. Any other costs `(tau - 1) * r`.",
        "`np.where(condition, a, b)` chooses between two arrays, row by row.",
    ),
    inputs=lambda rng, size: {
        "y": rng.integers(0, 10, size),
        "predicted": rng.integers(0, 10, size),
        "tau": float(rng.choice([0.1, 0.25, 0.75, 0.9])),
    },
    rows=("y", "predicted"),
    mistakes=(
        Mistake(
            "The two costs are swapped. A truth above the prediction costs tau a unit.",
            {"y - predicted": "predicted - y"},
        ),
        Mistake(
            "A loss is never negative. Where r is negative, multiply (1 - tau) by -r.",
            {"(tau - 1)": "(1 - tau)"},
        ),
        Mistake("That is the total. Return the mean.", {"np.mean": "np.sum"}),
    ),
    another=loss_by_maximum,
)


def coverage_by_misses(y: Any, low: Any, high: Any) -> Any:
    return 1 - (sum(y < low) + sum(y > high)) / len(y)


COVERAGE = CodingExercise(
    id="coverage",
    title="Coverage",
    minutes=3,
    task="Return the share of the rows whose `y` lies between their `low` and `high`. "
    "A value on an end counts as inside.",
    solution=coverage,
    starter="return ...",
    hints=("Make one comparison for each end, in brackets, and join them with `&`.",),
    inputs=intervals,
    rows=("y", "low", "high"),
    mistakes=(
        Mistake("A value on an end is left out. Use <=.", {"<=": "<"}),
        Mistake("Both comparisons must hold. Use &.", {"&": "|"}),
        Mistake("That is a count. Return a share.", {"np.mean": "np.sum"}),
    ),
    another=coverage_by_misses,
)


def correction_by_trying(y: Any, low: Any, high: Any, promise: float) -> Any:
    for q in sorted([*(low - y), *(y - high)]):
        if sum((low - q <= y) & (y <= high + q)) >= (len(y) + 1) * promise - 1e-9:
            return q
    return np.inf


CORRECTION = CodingExercise(
    id="conformal-correction",
    title="The conformal correction",
    minutes=7,
    task="Find each calibration row's conformity score, and return the $k$-th smallest. "
    "`promise` is $c$, and `round_up(x)` gives $\\lceil x \\rceil$. If there are fewer "
    "than $k$ rows, return `np.inf`.",
    solution=conformal_correction,
    starter="""
        scores = ...
        k = ...
        return ...
    """,
    hints=(
        "`np.maximum(a, b)` takes the larger of two arrays, row by row.",
        "`k = round_up((len(y) + 1) * promise)`. The k-th smallest has the index `k - 1`.",
    ),
    inputs=lambda rng, size: (
        intervals(rng, size) | {"promise": float(rng.choice([0.5, 0.6, 0.75, 0.8]))}
    ),
    rows=("y", "low", "high"),
    mistakes=(
        Mistake(
            "The new row is not counted. Multiply the promise by n + 1.",
            {"(len(y) + 1)": "len(y)"},
        ),
        Mistake(
            "Only misses above the interval are scored. A row can also fall below it.",
            {"np.maximum(low - y, y - high)": "y - high"},
        ),
        Mistake(
            "The scores are not sorted before the k-th is taken.",
            {"np.sort(scores)": "scores"},
        ),
        Mistake(
            "Python counts from 0, so the k-th smallest has the index k - 1.",
            {"[k - 1]": "[k]"},
        ),
    ),
    another=correction_by_trying,
)

EXERCISES = (LOSS, COVERAGE, CORRECTION)
