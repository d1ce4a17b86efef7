import json
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from gallery import AWKWARD, gallery
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier

from treebook.press.figures.embed import html_of, svg_of
from treebook.press.figures.palette import LIGHT
from treebook.press.project import ASSETS
from treebook.shapes import plots, trees

CSS = ASSETS / "css"


@pytest.fixture(scope="module")
def shapes():
    return gallery()


@pytest.fixture(scope="module")
def drawn(shapes):
    return {name: html_of(shape) for name, shape in shapes.items()}


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def shown(browser, html, width):
    page = browser.new_page(viewport={"width": width, "height": 600})
    styles = "".join(
        (CSS / name).read_text() for name in ("palette.css", "figures.css")
    )
    page.set_content(f"<style>{styles} body {{margin: 0 16px}}</style>{html}")
    return page


def test_a_tree_read_back_from_the_record_draws_the_same(shapes, drawn):
    for name in "path", "forest":
        assert (
            html_of(json.loads(json.dumps(shapes[name], sort_keys=True))) == drawn[name]
        )


def test_drawings_have_only_themed_colours(drawn):
    for html in drawn.values():
        assert not re.search(r":#|:black|data-own-colours", html)


def test_the_fallback_colours_are_the_stylesheets():
    light = (CSS / "palette.css").read_text().split("@media")[0]
    colours = dict(re.findall(r"--tb-([\w-]+): (#\w+)", light))
    assert {role: colours[role.replace("_", "-")] for role in LIGHT} == LIGHT


def test_labels_stay_literal_in_a_standalone_svg():
    label = AWKWARD[0] + " var(--a,#123)"
    model = DecisionTreeClassifier().fit([[0], [1]], [0, 1])
    for shape in (
        plots.plot(plots.bars([label], [1])),
        plots.plot(plots.line([0, 1], [0, 1], label=label)),
        trees.diagram(model, [label]),
    ):
        svg = svg_of(shape)
        assert label in " ".join(texts(svg))
        assert "var(--tb" not in svg


def test_a_tree_prints_its_questions_counts_and_rounded_impurity():
    X, y = np.arange(8).reshape(-1, 1) / 10, [0, 0, 0, 0, 0, 1, 1, 1]
    diagram = trees.diagram(
        DecisionTreeClassifier().fit(X, y), ["rate"], impurity="Gini"
    )
    words = texts(svg_of(diagram))
    root = words.index("rate ≤\N{NO-BREAK SPACE}0.45")
    assert words[root + 1 : root + 4] == ["5", "3", "Gini 0.4688"]


@pytest.mark.parametrize(
    ("layer", "numbers"),
    [
        (plots.points, [[1], [1]]),
        (plots.star, [1, 1]),
        (plots.line, [[0, 1], [0, 1]]),
        (plots.band, [[0, 1], [0, 0], [1, 2]]),
        (plots.error_bars, [[1], [0], [2]]),
        (plots.bars, ["a", [1]]),
        (plots.ranges, ["a", [1], [0], [2]]),
        (plots.histogram, [[3], [0, 1]]),
        (plots.density, [[[3]], [0, 1], [0, 1]]),
        (plots.span, [0, 1]),
        (plots.segments, [[0], [0], [1], [1]]),
    ],
)
def test_each_layer_leaves_a_mark_in_its_colour(layer, numbers):
    svg = svg_of(plots.plot(layer(*numbers, colour="pink")))
    assert LIGHT["pink"] in svg


def test_a_layer_joins_ordinary_matplotlib():
    figure = Figure()
    left, right = figure.subplots(1, 2)
    left.boxplot([1, 2, 4], tick_labels=["a box"])
    assert plots.plot(plots.line([0, 1], [0, 1], label="a line"), ax=right) is figure
    assert {"a box", "a line"} <= set(texts(svg_of(figure)))


def test_panels_refuse_to_lose_what_matplotlib_drew():
    plot = plots.plot(plots.line([0, 1], [0, 1]))
    plot.axes[0].axhline(0.5)
    with pytest.raises(ValueError, match="would lose"):
        plots.panels(plot, plot)


@pytest.mark.parametrize("width", [360, 720])
def test_text_is_legible_and_never_overlaps(browser, drawn, width):
    faults = (Path(__file__).parents[1] / "figure_faults.js").read_text()
    with shown(browser, "".join(drawn.values()), width) as page:
        assert page.locator(".tb-drawing > svg:visible").count() == len(drawn)
        assert page.evaluate(f"() => {{{faults} return figureFaults()}}") == []


@pytest.mark.parametrize("log", [False, True])
def test_a_mark_lies_where_the_ticks_say(browser, log):
    plot = plots.plot(
        plots.points([20], [0.3], colour="pink"),
        x=plots.axis(limits=(1, 1000), ticks=[20, 500], log=log),
        y=plots.axis(limits=(0, 0.5), percent=True),
    )
    with shown(browser, svg_of(plot), 760) as page:
        mark = page.locator(f":not(defs) > [style*='{LIGHT['pink']}']").bounding_box()
        x, y = (
            page.get_by_text(tick, exact=True).bounding_box() for tick in ("20", "30%")
        )
    assert mark["x"] + mark["width"] / 2 == pytest.approx(
        x["x"] + x["width"] / 2, abs=1
    )
    assert mark["y"] + mark["height"] / 2 == pytest.approx(
        y["y"] + y["height"] / 2, abs=1.5
    )


def test_cousins_stand_no_closer_than_siblings():
    model = DecisionTreeClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 2, 3])
    svg = svg_of(trees.diagram(model, "ab", classes="wxyz", compact=True))
    middles = re.findall(r'text-anchor="middle" x="([\d.]+)"[^>]*>[wxyz]<', svg)
    siblings, cousins, _ = np.diff(sorted(map(float, middles)))
    assert cousins >= siblings - 1
