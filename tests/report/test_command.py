"""The command as a student runs it, on a table whose text is full of markup."""

import contextlib
import io
import json
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe

from treebook import cli

TARGET = 'grade "<b>final</b>"'
MARKUP = "<script>alert(1)</script>"
QUOTES = "'''\"\"\" \\N $x^$ {{ 7*7 }}"
CLASSES = ["<i>low</i>", "None", "très $bon$"]


def treebook(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["treebook", *map(str, arguments)])
        return cli.main()


def report(file, out, target=TARGET):
    quick = ["--trees", 10, "--splits", 2, "--jobs", 1]
    return treebook("report", file, "--target", target, "--out", out, *quick)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    rng, rows = np.random.default_rng(1), 150
    signal = rng.normal(size=rows)
    frame = pd.DataFrame(
        {
            "id": range(rows),
            MARKUP: np.where(rng.random(rows) < 0.1, np.nan, signal),
            QUOTES: rng.choice(
                ["<img src=x onerror=alert(1)>", "007", "True", "?"], rows
            ),
            "joined": pd.Timestamp("2020")
            + pd.to_timedelta(rng.integers(30_000, size=rows), "h"),
            TARGET: np.array(CLASSES)[
                np.digitize(signal + rng.normal(size=rows), [-0.6, 0.6])
            ],
        }
    )
    frame.loc[::20, "joined"] = pd.NaT
    path = tmp_path_factory.mktemp("input") / "marks & more.csv"
    frame.to_csv(path, index=False, sep=";", decimal=",", encoding="cp1252")
    return path


@pytest.fixture(scope="module")
def out(file):
    assert report(file, file.parent / "out") == 0
    return file.parent / "out"


@pytest.fixture(scope="module")
def results(out):
    return json.loads((out / "results.json").read_bytes())


def test_results_name_the_rows_classes_and_columns(results):
    assert (results["rows"], results["classes"]) == (150, CLASSES)
    assert results["features"] == [MARKUP, QUOTES, "joined"]
    assert list(results["dropped"]) == ["id"]
    for name in ["baseline", "tree", "forest", "knn"]:
        matrix = results["models"][name]["confusion"]
        assert np.sum(matrix, axis=1).tolist() == results["split"]["test"]


def test_the_notebook_gives_the_same_numbers(out, results, monkeypatch):
    notebook = nbformat.read(out / "milestone.ipynb", as_version=4)
    nbformat.validate(notebook)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert "treebook" not in "".join(code)
    monkeypatch.chdir(out)
    names = {}
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in code:
            exec(cell, names)

    for name, model in results["models"].items():
        assert names["matrices"][name].tolist() == model["confusion"]
        runs = names["runs"][names["runs"]["model"] == name]
        for measure, scores in model["spread"].items():
            assert list(runs[measure]) == pytest.approx(scores)
    assert names["weighted"] == pytest.approx(results["first_split"]["weighted"])
    assert (
        names["small"].score(names["X_test"], names["y_test"])
        == results["trees"]["small"]["test"]
    )
    for entry in results["importance"]:
        found = names["importance"].loc[entry["column"]]
        assert list(found) == pytest.approx([entry["shuffled"], entry["impurity"]])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_stands_alone_keeps_text_as_text_and_fits_a_phone(
    out, browser, scheme
):
    page = browser.new_page(viewport={"width": 360, "height": 700}, color_scheme=scheme)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(address := (out / "index.html").as_uri())
    assert [url for url in fetched if not url.startswith("data:")] == [address]
    assert page.locator("script, img, i, b").count() == 0
    assert page.locator("h1").inner_text() == f"Report on {TARGET}"
    for text in [MARKUP, QUOTES, *CLASSES]:
        assert text in page.locator("main").inner_text()
    assert CLASSES[0] in "".join(page.locator("svg").all_text_contents())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    paper = page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") == (scheme == "light")
    assert Axe().run(page).response["violations"] == []
    page.close()


def test_a_rerun_is_identical_and_never_touches_an_edited_notebook(
    file, out, tmp_path, capsys
):
    assert report(file, tmp_path) == 0
    assert "Mean recall" in capsys.readouterr().out
    for written in tmp_path.iterdir():
        assert written.read_bytes() == (out / written.name).read_bytes()
    (tmp_path / "milestone.ipynb").write_text("my work")
    assert report(file, tmp_path) == 1
    assert "milestone.ipynb has been edited" in capsys.readouterr().err
    assert (tmp_path / "milestone.ipynb").read_text() == "my work"


def test_a_refusal_is_one_line_and_writes_nothing(file, tmp_path, capsys):
    assert report(file, tmp_path / "out", target="joind") == 1
    assert capsys.readouterr().err == (
        "treebook: marks & more.csv has no column named 'joind': did you mean 'joined'?\n"
    )
    assert not (tmp_path / "out").exists()
