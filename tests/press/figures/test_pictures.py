import json
import re
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.metrics import ConfusionMatrixDisplay

from treebook.press.figures.capture import figure_of
from treebook.press.figures.pictures import drawings
from treebook.press.figures.plotted import plotted
from treebook.press.figures.style import STYLE
from treebook.press.figures.words import wrap

# Each draws these numbers in its own kind of artist.
WAYS = {
    "line": lambda ax, v: ax.plot(v),
    "scatter": lambda ax, v: ax.scatter(v, v[::-1]),
    "sizes": lambda ax, v: ax.scatter(range(len(v)), range(len(v)), s=v),
    "bars": lambda ax, v: ax.barh(list(map(str, range(len(v)))), v),
    "stairs": lambda ax, v: ax.stairs(v),
    "band": lambda ax, v: ax.fill_between(range(len(v)), v),
    "strokes": lambda ax, v: ax.vlines(range(len(v)), 0, v),
    "image": lambda ax, v: ax.imshow(v.reshape(2, -1)),
    "mesh": lambda ax, v: ax.pcolormesh(v.reshape(2, -1)),
    "box": lambda ax, v: ax.boxplot(v.reshape(1, -1)),
    "pie": lambda ax, v: ax.pie(v),
    "text": lambda ax, v: ax.text(0, 0, str(v.sum())),
}


@pytest.fixture(autouse=True)
def book_style():
    with matplotlib.rc_context(STYLE):
        yield


def drawn(way, values):
    figure = Figure()
    WAYS[way](figure.subplots(), values)
    return figure


@pytest.mark.parametrize("count", [6, 130])
@pytest.mark.parametrize("way", WAYS)
def test_what_is_plotted_follows_the_data_and_not_the_looks(way, count):
    rng = np.random.default_rng(0)
    values = rng.uniform(1, 9, count)
    recorded = json.dumps(plotted(drawn(way, values)), allow_nan=False)
    with matplotlib.rc_context({"font.size": 30, "figure.figsize": (3, 9)}):
        assert json.dumps(plotted(drawn(way, values))) == recorded
    values[rng.integers(count)] += 1e-4
    assert json.dumps(plotted(drawn(way, values))) != recorded


def test_a_long_run_of_numbers_is_short_to_record_and_keeps_its_order():
    values = np.r_[np.arange(9000.0), np.nan]
    one, other = (plotted(drawn("line", v)) for v in (values, values[::-1]))
    assert one != other
    assert len(json.dumps(one, allow_nan=False)) < 400


def test_drawing_is_repeatable_and_leaves_the_figure_alone():
    figure = drawn("line", np.arange(4.0))
    before = plotted(figure), list(figure.get_size_inches())
    assert drawings(figure) == drawings(figure)
    assert (plotted(figure), list(figure.get_size_inches())) == before


def test_colours_are_all_themed_or_all_kept():
    themed = drawings(drawn("box", np.arange(4.0)))["wide"]
    assert not re.search(r":#\w{6}", themed)
    assert "data-own-colours" not in themed
    display = ConfusionMatrixDisplay(np.array([[50, 7], [3, 9]]))
    kept = drawings(figure_of(display.plot(ax=Figure().subplots())))["wide"]
    assert "var(" not in kept
    assert "data-own-colours" in kept
    assert ">50</text>" in kept


def test_each_drawing_has_its_own_ids_and_every_reference_finds_one():
    seen = []
    for values in np.arange(4.0), np.ones(4):
        for svg in drawings(drawn("scatter", values)).values():
            ids = re.findall(r' id="([^"]+)', svg)
            assert (
                set(re.findall(r'(?:url\(|href=")#([\w-]+)', svg)) == set(ids) != set()
            )
            seen += ids
    assert len(seen) == len(set(seen))


def test_axes_side_by_side_restack_on_a_phone_with_their_own_ticks():
    figure = Figure()
    for axes, title in zip(figure.subplots(1, 2, sharey=True), "AB", strict=True):
        axes.set(title=title, ylim=(0, 777), yticks=[777])

    def places(svg, words):
        texts = ElementTree.fromstring(svg).iterfind(".//{*}text")
        return [(text.get("x"), text.get("y")) for text in texts if text.text in words]

    wide, narrow = drawings(figure).values()
    (_, top), (_, other_top) = places(wide, ["A", "B"])
    (left, _), (other_left, _) = places(narrow, ["A", "B"])
    assert (top, left) == (other_top, other_left)
    assert [len(places(svg, ["777"])) for svg in (wide, narrow)] == [1, 2]


def test_wrapped_text_fits_and_loses_nothing():
    rng = np.random.default_rng(0)
    for _ in range(200):
        text = "".join(rng.choice(list("Wil._ 9収-"), rng.integers(1, 40)))
        letters = rng.integers(1, 20)
        lines = wrap(text, letters, most_lines=99)
        assert all(len(line) <= letters for line in lines)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def texts_of(svg):
    return {t.text: t for t in ElementTree.fromstring(svg).iterfind(".//{*}text")}


@pytest.mark.parametrize("size", ["wide", "narrow"])
def test_the_title_of_y_is_level_between_the_plots_title_and_its_ticks(size):
    axes = Figure().subplots()
    axes.set(title="Above", ylabel="Loans", ylim=(0, 777), yticks=[777])
    axes.twinx().set(ylabel="A twin", yticks=[])
    texts = texts_of(drawings(axes.figure)[size])
    above, level, tick = (texts[words] for words in ("Above", "Loans", "777"))
    assert level.get("transform") is None
    assert level.get("x") == above.get("x")
    assert (
        float(above.get("y")) + 13 < float(level.get("y")) < float(tick.get("y")) - 13
    )
    assert "rotate" in texts["A twin"].get("transform")


def test_a_value_steps_past_a_rule_that_would_cross_it():
    axes = Figure().subplots()
    axes.bar_label(axes.barh(["a", "b"], [72, 100]), ["near", "far"], padding=4)
    axes.axvline(74)
    axes.set_xticks([74])
    for svg in drawings(axes.figure).values():
        texts = texts_of(svg)
        assert float(texts["near"].get("x")) > float(texts["74"].get("x"))
