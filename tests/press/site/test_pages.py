"""Rules that hold for the built book as a whole."""

import json
import re
from collections import Counter

import pytest
from bs4 import BeautifulSoup

from treebook.book.paths import DOCS

CHAPTERS = sorted(path.stem for path in (DOCS / "chapters").glob("*.md"))


@pytest.fixture(scope="module")
def articles(site):
    pages = {
        path.parent.name: path.read_text("utf-8")
        for path in site.glob("*/*/index.html")
    }
    return {
        name: BeautifulSoup(html[html.index("<article") :], "html.parser").article
        for name, html in pages.items()
        if "<article" in html
    }


def test_no_markup_reaches_the_reader(articles):
    leftovers = re.compile(
        r"\$|<<|>>|<%|\*\*|\\[a-z]{3}|amp;|[lg]t;|\]\(|\| *-{2}|[\ue000-\ue0ff]"
    )
    found = {}
    for name, article in articles.items():
        texts = (
            text for text in article.strings if not text.find_parent(["code", "pre"])
        )
        found[name] = leftovers.findall("".join(texts))
    assert {name: marks for name, marks in found.items() if marks} == {}


def test_text_alternatives_are_plain_words(articles):
    for article in articles.values():
        for figure in article.select(".tb-art"):
            assert not re.search(r"[`$*\\]", figure["aria-label"])


def test_aligned_maths_becomes_columns(articles):
    assert articles["01-how-a-tree-decides"].select("math mtable mtd + mtd")


def test_every_chapter_has_exercises_and_says_how_to_reproduce_it(articles):
    counts = Counter()
    for name in CHAPTERS:
        counts[name] = len(articles[name].select("[id^=exercise-].tb-exercise"))
        assert "scikit-learn" in articles[name].select_one(".tb-reproduce").text
    assert min(counts.values()) >= 3
    assert counts.total() >= 60


def test_the_lab_is_a_rendered_notebook(articles, site):
    lab = articles["lending-club"]
    assert "[[2420" in "".join(
        output.text for output in lab.select(".jp-OutputArea-output")
    )
    assert (
        site / "labs/lending-club" / lab.select_one("a[download]")["href"]
    ).is_file()


def test_colab_links_appear_only_when_the_repository_is_known(book):
    assert "colab" not in book.built()
    book.env["TREEBOOK_REPOSITORY"] = "school/trees"
    book.build()
    assert "/github/school/trees/blob/notebooks/small.ipynb" in book.built()
    assert (book.root / "site/notebooks/small.ipynb").is_file()
    assert "colab" not in book.built("chapters/other")


def test_search_results_never_show_a_flattened_formula(site):
    index = (site / "search" / "search_index.json").read_text(encoding="utf-8")
    sections = {entry["location"]: entry["text"] for entry in json.loads(index)["docs"]}
    text = sections["chapters/09-bagging/#the-bootstrap"]
    assert "A single draw misses them" in text
    assert "So a tree misses about" in text
    assert "1−110" not in text
    assert "0.910" not in text


def test_no_comma_after_a_formula_can_start_a_line(site):
    html = (site / "chapters/15-xgboost/index.html").read_text("utf-8")
    assert "</math></span>,</span> " in html
    assert "</math></span>, " not in html
