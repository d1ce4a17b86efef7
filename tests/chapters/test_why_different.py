"""Each case of "Why do my numbers differ?", with its right answer."""

import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier


@pytest.fixture
def cases(record):
    return record["differences"]


def test_a_row_on_the_threshold(cases):
    case = cases["on_threshold"]
    assert (case["library"], case["book"]) == (1, 0)
    assert (case["borrower"], case["threshold"]) == ([700, 0.1097], 0.1097)
    assert case["library_goes_right"] and case["book_goes_left"]


def test_values_that_float32_cannot_tell_apart(cases):
    case = cases["large_values"]
    assert (case["library"], case["shifted"], case["book"]) == (1, 2, 2)


def test_the_seed_breaks_a_tie(cases):
    assert set(cases["tied_questions"]["library"]) == {0, 1}
    assert cases["tied_questions"]["book"] == 0


def test_a_split_with_no_gain_is_made(cases):
    assert cases["no_gain"] == {"decrease": 0, "leaves": 4, "accuracy": 1, "book": 4}


def test_value_holds_fractions(cases):
    assert cases["value_fractions"] == {"shares": [0.75, 0.25], "counts": [3, 1]}


def test_an_infinite_threshold_asks_whether_a_value_is_missing(cases):
    case = cases["infinite_threshold"]
    assert case["is_infinite"]
    assert case["tree"] == case["forest"] == [0, 1]
    assert cases["samples"]["adaboost_nan"] == ["ValueError: Input X contains NaN."]
    assert case["filled_accuracy"] == 1


def test_samples_counts_distinct_rows(cases):
    assert cases["samples_and_value"] == {"distinct": 6, "samples": 6, "weight": 10}


def test_the_mean_overrules_the_majority(cases):
    assert cases["counting_votes"]["shares"] == pytest.approx([0.8, 2 / 3, 0])
    assert cases["counting_votes"]["predicted"] == 0


def test_the_out_of_bag_score_goes_row_by_row(cases):
    case = cases["out_of_bag"]
    assert case["by_tree"] < case["by_row"] == case["library"]


def test_the_librarys_say_is_doubled(cases):
    case = cases["adaboost_say"]
    says = [case["error"], case["by_hand"], case["library"]]
    assert says == pytest.approx([0.2, 0.693, 1.386], abs=0.0005)
    assert case["weights"] == case["library_weights"] == [0.125] * 4 + [0.5]


def test_the_library_really_hands_those_weights_to_its_second_stump(cases):
    class Watched(DecisionTreeClassifier):
        def fit(self, X, y, sample_weight=None):
            self.weights_ = sample_weight.copy()
            return super().fit(X, y, sample_weight)

    boost = AdaBoostClassifier(Watched(max_depth=1), n_estimators=2, random_state=0)
    boost.fit([[1], [2], [3], [4], [5]], [0, 0, 1, 1, 0])
    expected = cases["adaboost_say"]["library_weights"]
    assert boost.estimators_[1].weights_ == pytest.approx(expected)


def test_reindexed_dummies_predict_wrongly(cases):
    assert cases["dummy_columns"] == {"reindexed": [0, 0], "encoded": [1, 0]}


def test_an_id_column_scores_well_and_means_nothing(cases):
    assert cases["id_column"]["in_order"] >= 0.98
    assert cases["id_column"]["at_random"] == pytest.approx(0.5, abs=0.1)


def test_balanced_weights_change_the_bootstrap(cases):
    assert cases["balanced_weights"]["balanced"] == 71
    assert cases["balanced_weights"]["drawn_share"] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    ("sample", "complaint"),
    [
        ("old_max_features", "Got 'auto' instead"),
        ("old_base_estimator", "unexpected keyword argument 'base_estimator'"),
        ("old_algorithm", "unexpected keyword argument 'algorithm'"),
        ("old_append", "has no attribute 'append'"),
    ],
)
def test_old_code_stops(cases, sample, complaint):
    assert complaint in cases["samples"][sample][0]


def test_the_graphviz_package_needs_a_program_and_export_text_does_not(cases):
    assert "Graphviz executables" in cases["dot_advice"]
    assert cases["samples"]["without_dot"][0] == "|--- fico <= 675.00"
