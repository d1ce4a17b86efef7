"""The report's figures, by the names under which its templates place them."""

from typing import Any

import numpy as np

from treebook.report.conclusions.wording import MEASURES, MODELS, Results, model_name
from treebook.shapes import plots
from treebook.shapes.labels import distinct_labels, shortened

MOST_CLASS_BARS = 20
MOST_CURVES = 3
COLOURS: list[Any] = ["violet", "green", "pink"]


def figures_of(results: Results) -> dict[str, Any]:
    figures = {"tree": results["diagram"], "folds": _folds(results)}
    if not results["classes"]:
        figures |= {"target": _histogram(results), "errors": _errors(results)}
    elif len(results["classes"]) <= MOST_CLASS_BARS:
        figures["target"] = _balance(results)
    if results["chance"]["beaten"]:
        figures["importance"] = _importance(results)
        curves = [_dependence(results, curve) for curve in results["dependence"]]
        figures["dependence"] = plots.panels(*curves)
    return figures


def _balance(results: Results) -> Any:
    shares = [count / results["rows"] for count in results["class_counts"]]
    names = distinct_labels(results["classes"])
    return plots.plot(
        plots.bars(names, shares, colour="muted", places=1),
        x=plots.axis("Share of the rows", percent=True),
    )


def _histogram(results: Results) -> Any:
    quantity = results["quantity"]
    return plots.plot(
        plots.histogram(quantity["counts"], quantity["edges"], colour="violet"),
        plots.rule(x=quantity["mean"], label="the mean"),
        x=shortened(results["target"]),
        y="Rows",
        height="short",
    )


def _folds(results: Results) -> Any:
    comparison = results["comparison"]
    scores = [comparison["scores"][model] for model in MODELS]
    mean, error = np.array([(s["mean"], s["se"] or 0) for s in scores]).T
    dots = plots.ranges(
        map(model_name, MODELS),
        mean,
        mean - error,
        mean + error,
        colour="green",
        highlight=[model_name(comparison["best"])],
    )
    return plots.plot(dots, x=f"{MEASURES[comparison['measure']]} on the folds")


def _errors(results: Results) -> Any:
    edges = results["errors"]["edges"]
    ends = [edges[0], edges[-1]]
    return plots.plot(
        plots.density(results["errors"]["counts"], edges, edges, label="Test rows"),
        plots.line(ends, ends, colour="ink", style="dashed"),
        x=f"Actual {shortened(results['target'])}",
        y="Predicted",
        height="square",
    )


def _importance(results: Results) -> Any:
    entries = results["importance"]
    names = distinct_labels(entry["column"] for entry in entries)
    key, title = (
        ("auc", "AUC lost") if results["classes"] else ("shuffled", "RMSE added")
    )
    losses = [entry[key] for entry in entries]
    # About three digits of the largest, whatever the target's unit.
    places = int(np.clip(2 - np.floor(np.log10(np.abs(losses).max() or 1)), 0, 4))
    shares = [entry["impurity"] for entry in entries]
    return plots.panels(
        plots.plot(
            plots.bars(names, losses, colour="green", places=places),
            x=title,
            title="Permutation importance",
        ),
        plots.plot(
            plots.bars(names, shares, colour="violet", places=0),
            x=plots.axis("Share of the decrease", percent=True),
            title="Impurity importance",
        ),
    )


def _dependence(results: Results, curve: Results) -> Any:
    lines, classes = np.array(curve["predictions"]), distinct_labels(results["classes"])
    if len(classes) > 2:
        shown = sorted(np.argsort(-np.ptp(lines, axis=1), kind="stable")[:MOST_CURVES])
        predicted = plots.axis("Mean probability", percent=True)
    elif classes:
        shown = [1 if results["class_counts"][1] <= results["class_counts"][0] else 0]
        predicted = plots.axis(
            f"Probability of class {classes[shown[0]]}", percent=True
        )
    else:
        shown, predicted = [0], plots.axis("Mean prediction")
    # A few classes keep the colours that they have in the tree.
    colours = list(map(int, shown)) if 2 < len(classes) <= 4 else COLOURS
    styles: list[Any] = [
        (lines[k], {"label": classes[k] if len(shown) > 1 else None, "colour": colour})
        for k, colour in zip(shown, colours, strict=False)
    ]
    name, values = shortened(curve["column"]), curve["values"]
    kind = next(c["kind"] for c in results["columns"] if c["name"] == curve["column"])
    if kind == "categories":
        bars = [plots.bars(distinct_labels(values), y, **style) for y, style in styles]
        return plots.plot(*bars, x=predicted, title=name)
    if kind == "dates":
        values = (
            np.array(values, "datetime64[s]").astype(float) / (365.2425 * 86_400) + 1970
        )
    marks = [plots.line(values, y, markers=True, **style) for y, style in styles]
    return plots.plot(
        *marks, x=name + " (year)" * (kind == "dates"), y=predicted, title=name
    )
