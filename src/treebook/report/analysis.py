"""Run the milestone on a table. The outcome is plain data, as results.json holds it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from joblib import parallel_config

from treebook.report import first_tree, leaks, recipe
from treebook.report.options import Settings
from treebook.report.reading.columns import Column
from treebook.report.reading.table import Table
from treebook.report.scores import score

# Shuffling costs a run of the forest for each column, so only the leading ones are tried.
MOST_SHUFFLED = 15

Results = dict[str, Any]


def analyse(
    table: Table, settings: Settings, progress: Callable[[str], object] = lambda _: None
) -> Results:
    """Every number in the report. The first split is told in full, and the others give spread."""
    features = [column.name for column in table.features]
    frame = table.frame()
    # Numbering the classes in scikit-learn's own order changes nothing but the speed.
    codes, labels = pd.factorize(table.target.values, sort=True)
    y, classes = pd.Series(codes), [str(label) for label in labels]
    results: Results = {
        "file": table.file,
        "source": table.source,
        "header_line": table.header_line,
        "notes": table.notes,
        "target": table.target.name,
        "rows": len(y),
        "classes": classes,
        "class_counts": np.bincount(y).tolist(),
        "features": features,
        "dropped": table.dropped,
        "columns": [_describe(column) for column in table.features],
        "settings": {
            "seeds": list(range(settings.seed, settings.seed + settings.splits)),
            "trees": settings.trees,
            "neighbours": recipe.NEIGHBOURS,
            "test_share": recipe.TEST_SHARE,
        },
    }

    runs = []
    for number, seed in enumerate(results["settings"]["seeds"], start=1):
        progress(f"Split {number} of {settings.splits}: fitting and testing the models")
        parts = X_train, X_test, y_train, y_test = recipe.split(
            frame[features], y, seed
        )
        # Only fitting is shared out: votes summed in another order could break a tie otherwise.
        with parallel_config("threading", n_jobs=settings.jobs):
            models = recipe.fit_models(X_train, y_train, seed, settings.trees)
        runs.append(
            {name: score(y_test, m.predict(X_test)) for name, m in models.items()}
        )
        if number == 1:
            progress("Finding which columns matter")
            results |= _look_inside(models, parts, classes, seed)
            results |= _look_for_leaks(frame, features, y, X_train.index, X_test.index)
        del models, parts, X_train, X_test

    results["models"] = {
        name: scores | {"spread": _spread([run[name] for run in runs])}
        for name, scores in runs[0].items()
    }
    return results


def _describe(column: Column) -> dict[str, Any]:
    values = column.values
    described = {
        "name": column.name,
        "kind": column.kind,
        "detail": column.detail,
        "missing": int(values.isna().sum()),
    }
    if column.kind == "categories":
        counts = values.value_counts().sort_index()
        return described | {
            "distinct": len(counts),
            "commonest": list(counts.nlargest(3).index),
        }
    written = "{:%Y-%m-%d}" if column.kind == "dates" else "{:.10g}"
    return described | {
        "range": [written.format(end) for end in (values.min(), values.max())]
    }


def _look_inside(
    models: dict[str, Any], parts: tuple[Any, ...], classes: list[str], seed: int
) -> Results:
    X_train, X_test, y_train, y_test = parts
    small = first_tree.fit_small_tree(X_train, y_train, seed)
    shares = recipe.impurity_importance(models["forest"], X_train)[:MOST_SHUFFLED]
    losses = recipe.shuffling_losses(
        models["forest"], X_test, y_test, list(shares.index), seed
    )
    return {
        "split": {
            "train": np.bincount(y_train).tolist(),
            "test": np.bincount(y_test).tolist(),
            "encoded_columns": X_train.shape[1],
            "rows_a_model": models["forest"].max_samples,
            "most_categories": recipe.MOST_CATEGORIES,
        },
        "first_split": first_tree.first_split(small, X_train, y_train),
        "diagram": first_tree.draw_tree(small, X_train, classes),
        "trees": {
            name: {
                "depth": int(tree.get_depth()),
                "leaves": int(tree.get_n_leaves()),
                "train": float(tree.score(X_train, y_train)),
                "test": float(tree.score(X_test, y_test)),
            }
            for name, tree in {"small": small, "full": models["tree"]}.items()
        },
        "importance": [
            {
                "column": name,
                "impurity": float(shares[name]),
                "shuffled": float(losses[name]),
            }
            for name in sorted(losses, key=lambda name: -round(losses[name], 9))
        ],
    }


def _look_for_leaks(
    frame: pd.DataFrame,
    features: list[str],
    y: pd.Series,
    train: pd.Index,
    test: pd.Index,
) -> Results:
    alone = {
        name: leaks.recall_alone(frame[name][train], frame[name][test], y)
        for name in features
    }
    return {
        "alone": [
            {
                "column": name,
                "mean_recall": recall,
                "gives_away": recall >= leaks.GIVES_AWAY,
            }
            for name, recall in sorted(alone.items(), key=lambda item: -item[1])
            if recall >= leaks.SUSPICIOUS
        ],
        "copied_test_rows": leaks.count_copies(frame, train, test),
    }


def _spread(runs: list[dict[str, Any]]) -> dict[str, list[float]]:
    return {
        measure: [run[measure] for run in runs]
        for measure in ("accuracy", "mean_recall")
    }
