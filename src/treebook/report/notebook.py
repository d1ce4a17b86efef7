"""The student's notebook. Text from the table enters it only as Python string literals."""

import ast
import inspect
import json
from textwrap import dedent

from treebook.report import recipe
from treebook.report.analysis import MOST_SHUFFLED
from treebook.report.first_tree import SMALL_DEPTH
from treebook.report.options import Settings
from treebook.report.reading.table import Table

LINE_LENGTH = 76

Cell = tuple[str, str]


def notebook(table: Table, settings: Settings, data_file: str) -> str:
    """The text of an .ipynb file that repeats the report from the tidy table in `data_file`."""
    cells: list[dict[str, object]] = [
        {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": source}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for number, (kind, source) in enumerate(_cells(table, settings, data_file))
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": cells,
    }
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def _cells(table: Table, settings: Settings, data_file: str) -> list[Cell]:
    source = _recipe()
    everything = [*table.columns, table.target]
    text = [column.name for column in everything if column.values.dtype == "str"]
    dates = [column.name for column in everything if column.kind == "dates"]
    return [
        _text(f"""
            # The project milestone

            This notebook repeats the report in ordinary pandas and scikit-learn. Run it from
            top to bottom to get the same numbers, then change it as you like. It reads
            `{data_file}`, the tidy copy of your table: keep the two in one folder, or upload
            both to Colab. Another version of scikit-learn may grow slightly different trees.
        """),
        ("code", source["preamble"]),
        _text("""
            ## 1. Load the table

            The dropped columns are still in the table. To use one, add it to `features`.
        """),
        (
            "code",
            f"target = {table.target.name!r}\n"
            + _assigned("features", [column.name for column in table.features])
            + _assigned("text_columns", text)
            + _assigned("date_columns", dates)
            + f"seed, trees, splits = {settings.seed}, {settings.trees}, {settings.splits}",
        ),
        _code(f"""
            table = pd.read_csv(
                "{data_file}",
                dtype=dict.fromkeys(text_columns, str),
                keep_default_na=False,  # only an empty cell is missing
                na_values=[""],
                float_precision="round_trip",
            )
            for name in date_columns:
                table[name] = pd.to_datetime(table[name], format="ISO8601")

            X, y = table[features], table[target]
            print(y.value_counts().sort_index())
        """),
        _text("""
            ## 2. Split, then encode

            Medians and categories are learned from the training rows only.
        """),
        ("code", source["encode"]),
        ("code", source["split"]),
        _code("""
            X_train, X_test, y_train, y_test = split(X, y, seed)
            print(len(X_train), "training rows and", len(X_test), "test rows")
        """),
        _text("## 3. A small tree, and its first question"),
        _code(f"""
            from sklearn.tree import export_text

            small = DecisionTreeClassifier(max_depth={SMALL_DEPTH}, random_state=seed)
            small.fit(X_train, y_train)
            names = [" ".join(pair).strip() for pair in X_train.columns]
            print(export_text(small, feature_names=names, decimals=4, show_weights=True))

            nodes = small.tree_
            if nodes.node_count > 1:
                sides = [nodes.children_left[0], nodes.children_right[0]]
                gini, rows = nodes.impurity[sides], nodes.n_node_samples[sides]
                weighted = np.average(gini, weights=rows)
                print(f"Gini {{nodes.impurity[0]:.4f}} before, {{weighted:.4f}} after")
        """),
        _text("""
            ## 4. Fit the four models

            A tree that scores far better on its training rows than on the test rows overfits.
        """),
        ("code", source["fit_models"]),
        _code("""
            models = fit_models(X_train, y_train, seed, trees)

            for tree in [small, models["tree"]]:
                train, test = tree.score(X_train, y_train), tree.score(X_test, y_test)
                print(f"depth {tree.get_depth()}: training {train:.3f}, test {test:.3f}")
        """),
        _text("""
            ## 5. Compare them on one test set

            Each matrix has the true class down the side and the prediction along the top.
            Mean recall is the recall in the line `macro avg`.
        """),
        _code("""
            from sklearn.metrics import classification_report, confusion_matrix

            matrices = {}
            for name, model in models.items():
                predicted = model.predict(X_test)
                matrices[name] = confusion_matrix(y_test, predicted)
                print(name, matrices[name], sep="\\n")
                print(classification_report(y_test, predicted, digits=3, zero_division=0))
        """),
        _text("""
            ## 6. Repeat with other splits
        """),
        _code("""
            runs = []
            for other_seed in range(seed, seed + splits):
                train, test, train_labels, test_labels = split(X, y, other_seed)
                fitted = fit_models(train, train_labels, other_seed, trees)
                for name, model in fitted.items():
                    predicted = model.predict(test)
                    accuracy = np.mean(predicted == test_labels)
                    recall = recall_score(test_labels, predicted, average="macro")
                    runs.append((name, accuracy, recall))

            runs = pd.DataFrame(runs, columns=["model", "accuracy", "mean_recall"])
            print(runs.groupby("model", sort=False).agg(["mean", "min", "max"]).round(3))
        """),
        _text("## 7. Which columns matter"),
        ("code", source["impurity_importance"] + "\n\n\n" + source["shuffling_losses"]),
        _code(f"""
            forest = models["forest"]
            shares = impurity_importance(forest, X_train).head({MOST_SHUFFLED})
            losses = shuffling_losses(forest, X_test, y_test, shares.index, seed)

            importance = pd.DataFrame({{"shuffled": losses, "impurity": shares}})
            print(importance.sort_values("shuffled", ascending=False).round(3))
        """),
        _text("""
            ## Carry on

            - Limit the tree with `max_depth` or `min_samples_leaf`. Choose the value by
              cross-validation on the training rows, never by the test score.
            - If a class is rare, give the forest `class_weight="balanced"`, or apply your own
              threshold to `predict_proba`.
            - Make new features from a dropped column, such as a title from a name.
        """),
    ]


def _text(markdown: str) -> Cell:
    return "markdown", dedent(markdown).strip()


def _code(python: str) -> Cell:
    return "code", dedent(python).strip()


def _assigned(variable: str, names: list[str]) -> str:
    if len(line := f"{variable} = {names!r}\n") <= LINE_LENGTH:
        return line
    return f"{variable} = [\n" + "".join(f"    {name!r},\n" for name in names) + "]\n"


def _recipe() -> dict[str, str]:
    """The recipe's preamble and each of its functions, without the type hints."""
    source = inspect.getsource(recipe)
    module = ast.parse(source)
    lines = source.splitlines(keepends=True)
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef):
            names = ", ".join(argument.arg for argument in node.args.args)
            first, body = node.lineno - 1, node.body[0].lineno - 1
            lines[first:body] = [""] * (body - first)
            lines[first] = f"{' ' * node.col_offset}def {node.name}({names}):\n"
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    _docstring, typing_import = module.body[:2]
    spans = {node.name: (node.lineno - 1, node.end_lineno) for node in functions}
    spans["preamble"] = typing_import.lineno, functions[0].lineno - 1
    return {
        name: "".join(lines[start:end]).strip() for name, (start, end) in spans.items()
    }
