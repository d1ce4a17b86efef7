"""Chapter 14: the steps by hand and the command tell the same story."""

import pytest


def test_the_example_report_reads_the_titanic_file(record):
    example = record["titanic_report"]["example"]
    assert (example["rows"], example["class_counts"]) == (891, [549, 342])
    assert sorted(example["dropped"]) == ["Cabin", "Name", "PassengerId", "Ticket"]
    missing = {column["name"]: column["missing"] for column in example["columns"]}
    assert (missing["Age"], missing["Embarked"]) == (177, 2)
    assert example["first_split"]["column"] == "Sex"


@pytest.mark.parametrize("model", ["tree", "forest", "knn"])
def test_the_steps_by_hand_agree_with_the_command_on_every_split(record, model):
    spread = record["titanic_report"]["example"]["models"][model]["spread"]
    assert record["own_data"]["mean_recalls"][model] == pytest.approx(
        spread["mean_recall"]
    )
