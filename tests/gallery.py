"""A figure of every kind, on made-up data, for the drawing tests."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from treebook.shapes import plots, trees

FEATURES = ["credit score", "interest rate"]
AWKWARD = [
    '<b>&amp; $x_1$ \\N "q"',
    "a_very_long_column_name_" * 5,
    "收入\x00水平",
    "W" * 40,
    "",
]


def scatter_plots(rng):
    X = np.column_stack(
        [rng.integers(640, 760, 10), rng.uniform(0.09, 0.17, 10).round(4)]
    )
    y = np.array([0, 1, 0, 0, 1, 0, 1, 1, 0, 0])
    names = [f"B{i}" for i in range(1, 11)]
    model = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)
    axes = {"x": "Credit score", "y": plots.axis("Interest rate", percent=True)}
    forest = RandomForestClassifier(5, random_state=0).fit(X, y)
    xs, ys = np.linspace(630, 770, 29), np.linspace(0.08, 0.18, 21)
    grid = [forest.predict([(a, b) for b in ys[1:]]) for a in xs[1:]]
    marks = plots.points(*X.T, classes=y, names=names)
    weighted = plots.points(
        *X.T, classes=y, names=names, sizes=np.arange(10) / 3, ringed=y
    )
    return {
        "regions": plots.plot(
            trees.regions(model), marks, plots.star(700, 0.12, "new"), **axes
        ),
        "weights": plots.panels(
            plots.plot(
                weighted, plots.rule(x=677, label="677"), title="Round 1", **axes
            ),
            plots.plot(
                plots.class_map(xs, ys, grid), marks, title="The forest", **axes
            ),
        ),
        "tree": trees.diagram(
            model, FEATURES, impurity="Gini", notes=trees.members(model, X, names)
        ),
        "path": trees.diagram(model, FEATURES, path=(700, 0.12)),
        "pruned": trees.diagram(
            DecisionTreeClassifier(random_state=0).fit(X, y), FEATURES, pruned=["LL"]
        ),
        "forest": plots.panels(
            *(
                trees.diagram(t, FEATURES, compact=True, title=f"Tree {i}")
                for i, t in enumerate(forest, 1)
            ),
            columns=3,
        ),
        "regression": trees.diagram(
            DecisionTreeRegressor(max_depth=2).fit(X[:, :1], X[:, 1]), FEATURES
        ),
    }


def curves(rng):
    x, t = np.arange(1, 21), np.linspace(0, 1, 30)
    test = 0.85 - 0.0003 * x**2
    accuracy = plots.axis("Accuracy", percent=True)
    return {
        "lines": plots.plot(
            plots.band(x, test - 0.01, test + 0.01, colour="green"),
            plots.line(x, 0.84 + 0.0004 * x**2, label="training rows", markers=True),
            plots.line(x, test, label="test rows"),
            plots.rule(y=0.846, label="the constant answer"),
            plots.note(12, test[11], "it starts to overfit", dot=True),
            x="Depth",
            y=accuracy,
        ),
        "tangle": plots.plot(
            *(
                plots.line(
                    5 * x, 0.84 + rng.normal(0, 0.01, 20) / x, label=f"setting {i}"
                )
                for i in range(5)
            ),
            x="Trees",
            y=accuracy,
        ),
        "square": plots.plot(
            plots.line(t, t**0.3, label="forest"),
            plots.line(t, t**0.7, label="one tree", steps=True),
            plots.line(
                [0, 1], [0, 1], label="guessing", style="dashed", colour="muted"
            ),
            x=plots.axis("False alarms", limits=(0, 1)),
            y=plots.axis("Recall", limits=(0, 1)),
            height="square",
        ),
        "log": plots.plot(
            plots.span(0.01, 0.1, label="as good as the best"),
            plots.error_bars(10.0 ** -(x / 5), test - 0.02, test + 0.02),
            plots.segments([0.001], [0.7], [0.1], [0.75], dashed=True),
            plots.line(10.0 ** -(x / 5), test, markers=True),
            x=plots.axis("Price of a leaf α", log=True),
            y="Score",
            height="short",
        ),
    }


def counts(rng):
    a, b = rng.normal(710, 35, (2, 4000))
    purposes = [
        "debt consolidation",
        "all other",
        "credit card",
        "home improvement",
        "educational",
    ]
    values = np.array([0.41, 0.24, 0.13, 0.07, -0.04])
    return {
        "histograms": plots.plot(
            plots.histogram(*np.histogram(a, 30), label="meets the policy"),
            plots.histogram(*np.histogram(b[:900] - 40, 30), label="does not"),
            plots.rule(x=660, label="a score of 660"),
            x="Credit score",
            y="Loans",
        ),
        "histogram": plots.plot(
            plots.histogram(*np.histogram(a, 30), colour="not_paid"),
            y=plots.axis("Loans", log=True),
        ),
        "density": plots.plot(
            plots.density(*np.histogram2d(a, b - a, 24)), x="Score", y="Rate"
        ),
        "bars": plots.plot(
            plots.bars(purposes, values, places=0, highlight=purposes[:1]),
            plots.rule(x=0.16, label="all loans"),
            x=plots.axis("Share", percent=True),
        ),
        "grouped": plots.plot(
            plots.bars(
                purposes, values, label="paid", colour="paid", places=2, upright=True
            ),
            plots.bars(
                purposes,
                values / 3,
                label="not paid",
                colour="not_paid",
                places=2,
                upright=True,
            ),
            y="Share",
        ),
        "stacked": plots.plot(
            plots.bars(
                purposes,
                [3354, 1944, 1116, 522, 274],
                label="paid",
                colour="paid",
                places=0,
            ),
            plots.bars(
                purposes,
                [603, 387, 146, 107, 69],
                label="not paid",
                colour="not_paid",
                places=0,
                stacked=True,
            ),
            x="Loans",
        ),
        "ranges": plots.plot(
            plots.ranges(
                purposes,
                0.6 + values / 5,
                0.58 + values / 5,
                0.63 + values / 5,
                places=3,
            ),
            plots.rule(x=0.5, label="guessing"),
            x="ROC AUC",
        ),
    }


def awkward(rng):
    X = rng.normal(size=(300, 5))
    X[::3, 2] = np.nan
    y = np.where(np.isnan(X[:, 2]), 5, rng.integers(0, 5, 300))
    model = DecisionTreeClassifier(random_state=0).fit(X, y)
    wide = DecisionTreeClassifier(random_state=0).fit(
        X[:, :2], rng.random(300) < 0.4 + X[:, 0] / 4
    )
    return {
        "many classes": trees.diagram(
            model, AWKWARD, classes=[*AWKWARD, "six"], levels=3
        ),
        "deep": trees.diagram(wide, FEATURES, levels=4, impurity="Gini"),
        "lone leaf": trees.diagram(DecisionTreeClassifier().fit([[0]], [0]), ["x"]),
        "awkward bars": plots.plot(
            plots.bars(AWKWARD, [1e7, 0, 3, 4e6, 5], places=0), x=AWKWARD[0]
        ),
        "flat": plots.plot(plots.bars(["a"], [0], places=2), plots.rule(x=0)),
    }


def gallery():
    rng = np.random.default_rng(3)
    return scatter_plots(rng) | curves(rng) | counts(rng) | awkward(rng)
