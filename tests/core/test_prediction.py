"""Few rows or many, in any layout, get the answers of a plain walk down the nodes."""

import numpy as np
import pytest
from random_tables import random_table, random_targets

from treebook.core import GradientBoosting, RandomForest, leaves, shallow

LAYOUTS = [np.ascontiguousarray, np.asfortranarray, lambda X: X.repeat(2, 1)[:, ::2]]


@pytest.fixture(autouse=True, params=["whole", "in blocks", "as a large tree"])
def blocks(request, monkeypatch):
    if request.param == "as a large tree":
        monkeypatch.setattr(leaves, "LARGE_TREE", -np.inf)
    elif request.param == "in blocks":
        monkeypatch.setattr(leaves, "TRIPS_AT_ONCE", 70)
        monkeypatch.setattr(shallow, "ROWS_AT_ONCE", 39)
        monkeypatch.setattr(shallow, "ANSWERS_AT_ONCE", 700)


def walked(tree, X):
    root, values = tree.root_, []
    for row in X:
        node = root
        while not node.is_leaf:
            node = node.left if row[node.feature] <= node.threshold else node.right
        values.append(node.value)
    return np.array(values)


def assert_answers(method, X, expected):
    for layout in LAYOUTS:
        for n_rows in (1, 5, 40, len(X)):
            assert np.array_equal(method(layout(X[:n_rows])), expected[:n_rows])


@pytest.mark.parametrize("depth", [0, 3, None])
def test_a_forest_and_its_trees(depth):
    X, y, _ = random_table(0, rows=300, classes=3, levels=20)
    model = RandomForest(n_estimators=5, max_depth=depth).fit(X, y)
    new = (X + X[::-1]) / 2  # some land on a threshold
    shares = [walked(tree, new) for tree in model.estimators_]
    assert_answers(model.predict_proba, new, sum(shares) / 5)
    assert_answers(model.estimators_[0].predict, new, shares[0].argmax(axis=1))


@pytest.mark.parametrize("depth", [0, 1, 3, shallow.SHALLOW, None])
def test_boosting_adds_its_trees_in_order(depth):
    X, y, _ = random_targets(0, rows=150, levels=20)
    model = GradientBoosting(n_estimators=10, max_depth=depth, min_samples_leaf=4)
    model.fit(X, y)
    new = (X + X[::-1]) / 2
    steps = [0.1 * walked(tree, new)[:, 0] for tree in model.estimators_]
    assert_answers(model.predict, new, sum(steps, model.initial_))
    del model.estimators_[3:]
    assert_answers(model.predict, new, sum(steps[:3], model.initial_))
