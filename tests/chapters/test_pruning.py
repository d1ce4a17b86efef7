"""Chapter 7's reference values."""

import pytest


def test_the_path_of_the_ten_borrowers_is_the_one_worked_on_paper(record):
    path = record["weakest_link"]["path"]
    assert [s["alpha"] for s in path] == pytest.approx([0, 1 / 12, 3 / 20, 49 / 300])
    assert [s["cost"] for s in path] == pytest.approx([0, 1 / 6, 19 / 60, 12 / 25])
    assert [s["leaves"] for s in path] == [5, 3, 2, 1]
    assert record["pruning"]["library"]["agrees"]


def test_each_table_of_links_leads_to_the_next_cut(record):
    rounds = [each["links"] for each in record["weakest_link"]["rounds"]]
    assert [link["alpha"] for link in rounds[0]] == pytest.approx(
        [3 / 25, 3 / 20, 1 / 12, 1 / 10]
    )
    cut = [link["threshold"] for links in rounds for link in links if link["weakest"]]
    assert cut == [0.1097, 0.14945, 677]


def test_cross_validation_picks_the_alpha_that_the_library_picks(record):
    lesson = record["pruning"]
    assert lesson["best_alpha"]["alpha"] == lesson["library"]["best_alpha"]


def test_by_accuracy_the_loans_prune_to_the_baseline(record):
    loans = record["pruned_loans"]
    assert loans["leaves"] == 1
    assert loans["best"] == pytest.approx(5614 / 6704, abs=1e-6)
