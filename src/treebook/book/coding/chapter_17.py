"""Chapter 17's coding exercises: lucky winners, a simpler choice, and folds in time."""

from typing import Any

import numpy as np

from treebook.book.coding.small_tables import Random
from treebook.lessons.plain.luck import chance_of_best, chance_of_one
from treebook.lessons.plain.splits import time_folds
from treebook.lessons.plain.tuning import one_se_rule
from treebook.press.coding.exercise import CodingExercise, Inputs, Mistake


def contest(rng: Random, size: int) -> Inputs:
    right = int(rng.integers(size // 2 + 1, size + 1))
    return {"right": right, "rows": size, "models": int(rng.integers(2, 9))}


def chance_of_first_success(right: int, rows: int, models: int) -> float:
    p = chance_of_one(right, rows)
    return sum((1 - p) ** earlier * p for earlier in range(models))


CHANCE_OF_BEST = CodingExercise(
    id="chance-of-best",
    title="The chance of a lucky winner",
    minutes=3,
    task="Return the chance that the best of `models` coins gets at least `right` of the "
    "`rows` right. `chance_of_one(right, rows)` gives $p$, the chance for one coin.",
    solution=chance_of_best,
    starter="""
        all_fail = ...
        return ...
    """,
    hints=(
        "One coin falls short with the chance `1 - chance_of_one(right, rows)`.",
        "Raise that to the power `models`, and take the result from 1.",
    ),
    inputs=contest,
    sizes=range(2, 11),
    mistakes=(
        Mistake(
            "This is the chance that every coin falls short. Take it from 1.",
            {"return 1 - all_fail": "return all_fail"},
        ),
        Mistake(
            "This adds the coins' chances, which can pass 1. Multiply their chances of failing.",
            {"return 1 - all_fail": "return models * chance_of_one(right, rows)"},
        ),
        Mistake(
            "This is the chance that every coin succeeds. One is enough.",
            {"return 1 - all_fail": "return chance_of_one(right, rows) ** models"},
        ),
    ),
    another=chance_of_first_success,
)


def rising_scores(rng: Random, size: int) -> Inputs:
    """Candidates that improve slowly, with no mean on the bar and no tie for the best."""
    while True:
        trend = np.linspace(70, 78, size).round().reshape(-1, 1)
        scores = (trend + rng.integers(-9, 10, (size, 3))) / 100
        means = scores.mean(axis=1)
        bar = means.max() - scores[means.argmax()].std(ddof=1) / np.sqrt(3)
        if min(np.diff(np.sort(means))[-1], *abs(means - bar)) > 1e-6:
            return {"scores": scores}


def rule_by_loop(scores: np.ndarray) -> int:
    best = max(scores, key=np.mean)
    bar = best.mean() - best.std(ddof=1) / len(best) ** 0.5
    return next(at for at, row in enumerate(scores) if row.mean() >= bar)


ONE_SE_RULE = CodingExercise(
    id="one-se-rule",
    title="The one-standard-error rule",
    minutes=6,
    task="`scores` has a row of accuracies for each candidate, the simplest first, and a "
    "column for each fold. Return the number of the row that the rule chooses, counting "
    "from 0. You may call `standard_error(values)`.",
    solution=one_se_rule,
    starter="""
        means = scores.mean(axis=1)
        bar = ...
        return ...
    """,
    hints=(
        "The best row is `means.argmax()`. The bar needs that row's standard error.",
        "`np.flatnonzero(means >= bar)` lists the rows that reach the bar.",
    ),
    inputs=rising_scores,
    sizes=range(2, 8),
    tries=12,
    mistakes=(
        Mistake(
            "This is the best candidate. Return the simplest one that reaches the bar.",
            {"np.flatnonzero(means >= bar)[0]": "best"},
        ),
        Mistake(
            "This is the last row that reaches the bar. The simplest is the first.",
            {"bar)[0]": "bar)[-1]"},
        ),
        Mistake(
            "This uses the standard deviation. The bar needs the standard error.",
            {"standard_error(scores[best])": "scores[best].std(ddof=1)"},
        ),
        Mistake(
            "This is the standard error of the means. Use the best row's own scores.",
            {"standard_error(scores[best])": "standard_error(means)"},
        ),
    ),
    another=rule_by_loop,
)


def folds_from_the_end(n: int, k: int) -> list[Any]:
    rows, size = list(range(n)), n // (k + 1)
    folds = []
    for _ in range(k):
        rows, held = rows[:-size], rows[-size:]
        folds.append((rows, held))
    return folds[::-1]


TIME_FOLDS = CodingExercise(
    id="time-folds",
    title="Folds in order of time",
    minutes=6,
    task="The rows 0 to `n - 1` are in order of time. Hold out `k` blocks of "
    "`n // (k + 1)` rows, of which the last ends at the last row. Return a pair for each "
    "block, the earliest first: all the rows before it, and its own rows.",
    solution=time_folds,
    starter="""
        size = n // (k + 1)
        folds = []
        # Find where each block starts.
        return folds
    """,
    hints=(
        "The blocks fill the last `k * size` rows, so the first starts at `n - k * size`.",
        "A block that starts at `s` gives `(np.arange(s), np.arange(s, s + size))`.",
    ),
    inputs=lambda rng, size: {"n": size, "k": int(rng.integers(2, 4))},
    sizes=range(4, 13),
    mistakes=(
        Mistake(
            "This fits on later rows too. Use only the rows before the block.",
            {"(np.arange(s),": "(np.r_[:s, s + size : n],"},
        ),
        Mistake(
            "The fitting rows include the block that is held out.",
            {"(np.arange(s),": "(np.arange(s + size),"},
        ),
        Mistake(
            "The latest rows are never held out. Count the blocks back from the end.",
            {"range(n - k * size, n, size)": "range(size, (k + 1) * size, size)"},
        ),
    ),
    another=folds_from_the_end,
)

EXERCISES = (CHANCE_OF_BEST, ONE_SE_RULE, TIME_FOLDS)
