"""The core's fit and predict, against scikit-learn's on the same arrays."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets, ensemble, tree

from benchmarks.bench import Bench, Table, duration, seconds, verdict
from treebook import core

LARGE = 100_000
Case = tuple[str, Any, Any, Any, Any, float | None]


def _best(work: Callable[[], object]) -> float:
    first = seconds(work)
    return min([first, *(seconds(work) for _ in range(7 if first < 0.5 else 1))])


def _cases(bench: Bench) -> Iterator[Case]:
    loans = pd.get_dummies(pd.read_csv(bench.data / "loan_data.csv"), drop_first=True)
    y = loans.pop("not.fully.paid").to_numpy()
    X = loans.to_numpy(float)
    friedman = datasets.make_friedman1(LARGE, random_state=0)
    tables = {
        "loans": (X, y, 3),
        "100,000 × 20": (
            *datasets.make_classification(LARGE, flip_y=0.05, random_state=0),
            1.5,
        ),
    }
    for name, (rows, labels, target) in tables.items():
        for depth in (5, None):
            ours, theirs = core.DecisionTree, tree.DecisionTreeClassifier
            title = f"Tree, {name}, depth {depth or 'unlimited'}"
            yield (
                title,
                ours(max_depth=depth),
                theirs(max_depth=depth),
                rows,
                labels,
                target,
            )
    for name, (rows, labels) in {
        "digits, 10 classes": datasets.load_digits(return_X_y=True),
        "wine, 178 rows": datasets.load_wine(return_X_y=True),
    }.items():
        yield (
            f"Tree, {name}",
            core.DecisionTree(),
            tree.DecisionTreeClassifier(),
            rows,
            labels,
            None,
        )
    regressors = core.RegressionTree(), tree.DecisionTreeRegressor()
    yield "Regression tree, 100,000 × 10", *regressors, friedman[0], friedman[1], 1.5
    ensembles: list[tuple[str, Callable[..., Any], Callable[..., Any]]] = [
        ("Forest", core.RandomForest, ensemble.RandomForestClassifier),
        ("AdaBoost", core.AdaBoost, ensemble.AdaBoostClassifier),
        (
            "Gradient boosting",
            functools.partial(core.GradientBoosting, loss="log_loss"),
            ensemble.GradientBoostingClassifier,
        ),
    ]
    for name, model, library in ensembles:
        pair = model(n_estimators=50), library(n_estimators=50)
        yield f"{name}, loans, 50 trees", *pair, X, np.asarray(y), None


def measure(bench: Bench) -> Table:
    yield [
        "Model and data",
        "Fit",
        "Fit ratio",
        "Predict",
        "Predict ratio",
        "Fit target",
    ]
    for name, ours, theirs, X, y, target in _cases(bench):
        fit, their_fit = (_best(functools.partial(m.fit, X, y)) for m in (ours, theirs))
        predict, their_predict = (
            _best(functools.partial(m.predict, X)) for m in (ours, theirs)
        )
        yield [
            name,
            duration(fit),
            f"{fit / their_fit:.1f}",
            duration(predict),
            f"{predict / their_predict:.1f}",
            verdict(f"at most {target}", fit / their_fit <= target) if target else "",
        ]
