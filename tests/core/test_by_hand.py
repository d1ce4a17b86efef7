"""The exact steps that pages print, against fractions worked on paper."""

from fractions import Fraction
from math import log2

import numpy as np
import pytest
from random_tables import random_table
from sklearn import metrics

from treebook.core import DecisionTree, RegressionTree
from treebook.core.by_hand import all_splits, best_splits, measure_group, try_split
from treebook.core.impurity import entropy, gini
from treebook.core.measures import count_outcomes
from treebook.core.thresholds import candidate_thresholds, midpoint

X = [[1, 5], [2, 5], [3, 6], [4, 7], [5, 6]]
Y = [0, 0, 1, 1, 0]


def test_impurities_of_known_mixes():
    assert gini([Fraction(6), Fraction(4)]) == Fraction(12, 25)
    assert entropy([1, 3]) == pytest.approx(2 - 0.75 * log2(3))
    assert (gini([5, 5]), entropy([5, 5]), entropy([1, 1, 1, 1])) == (0.5, 1, 2)
    assert str(gini([7, 0])) == str(entropy([7, 0])) == "0.0"


def test_a_split_keeps_every_step_exact():
    split = try_split(X, Y, 0, 2.5)
    assert (split.left.rows, split.right.rows) == ((0, 1), (2, 3, 4))
    assert (split.right.counts, split.right.prediction) == ((1, 2), 1)
    assert split.right.impurity == Fraction(4, 9)
    assert (split.weighted, split.decrease) == (Fraction(4, 15), Fraction(16, 75))


def test_tied_splits_come_in_the_order_of_the_tie_rule():
    tied = best_splits(all_splits(X, Y))
    assert [(s.feature, s.threshold) for s in tied] == [(0, 2.5), (1, 5.5)]


def test_a_repeated_row_counts_like_a_weight():
    drawn = measure_group(Y, rows=[0, 0, 0, 2])
    weighted = measure_group(Y, rows=[0, 2], weights=[0.3, 1, 0.1, 1, 1])
    assert drawn.impurity == weighted.impurity == Fraction(3, 8)


def test_squared_error_is_exact_on_decimals():
    group = measure_group([0.1, 0.2, 0.6], criterion="squared_error")
    assert (group.prediction, group.impurity) == (Fraction(3, 10), Fraction(7, 150))


def test_a_question_that_divides_nothing_is_refused():
    with pytest.raises(ValueError, match="same side"):
        try_split(X, Y, 0, 9)


def test_thresholds_are_the_printed_midpoints():
    assert candidate_thresholds([0.1103, 0.1091, 0.1103, 0.12]) == [0.1097, 0.11515]
    assert candidate_thresholds([-1.1, 1.2]) == [0.05]


def test_midpoints_of_short_decimals_are_exact():
    rng = np.random.default_rng(0)
    for places in range(9):
        pairs = np.sort(rng.choice(10**6, (300, 2), replace=False) - 500_000)
        for low, high in pairs.tolist():
            exact = Fraction(low + high, 2 * 10**places)
            assert midpoint(low / 10**places, high / 10**places) == float(exact)


@pytest.mark.parametrize("low", [0.0, 1.0, -0.1, 5e-324, 1.7e308, -1.7e308, 0.3])
def test_a_midpoint_parts_neighbouring_floats(low):
    high = float(np.nextafter(low, np.inf))
    assert low <= midpoint(low, high) < high


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("seed", range(8))
def test_the_fast_tree_asks_the_first_of_the_exactly_best_questions(seed, criterion):
    X, y, _ = random_table(seed, rows=24, features=3, classes=3, levels=4)
    weights = np.random.default_rng(seed).choice([0.1, 0.2, 0.3], 24)
    numbers = criterion == "squared_error"
    model = RegressionTree() if numbers else DecisionTree(criterion=criterion)
    waiting = [(model.fit(X, y, weights).root_, range(24))]
    while waiting:
        node, rows = waiting.pop()
        if not node.is_leaf:
            best = best_splits(all_splits(X, y, rows, criterion, weights))[0]
            assert (node.feature, node.threshold) == (best.feature, best.threshold)
            waiting += [(node.left, best.left.rows), (node.right, best.right.rows)]


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 1])
def test_measures_equal_the_librarys(share):
    rng = np.random.default_rng(0)
    y, said = rng.random(50) < 0.3, rng.random(50) < share
    found = count_outcomes(y, said)
    assert found.matrix == metrics.confusion_matrix(y, said).tolist()
    assert found.accuracy == pytest.approx(metrics.accuracy_score(y, said))
    expected = metrics.precision_recall_fscore_support(
        y, said, average="binary", zero_division=0
    )
    assert [found.precision, found.recall, found.f1] == pytest.approx(expected[:3])
