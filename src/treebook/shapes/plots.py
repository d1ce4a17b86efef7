"""Short ways to draw the book's usual plots. The result is an ordinary matplotlib Figure.

    plot(
        line(depths, train, label="training rows"),
        line(depths, test, label="test rows"),
        rule(y=baseline, label="the baseline"),
        x="Depth",
        y=axis("Accuracy", percent=True),
    )

Labels find their own places. A series with no colour takes the next of violet, green,
pink, gold and ink.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from treebook.press.figures.style import POINTS, STYLE, WIDE
from treebook.shapes.areas import band, class_map, density, histogram, regions, span
from treebook.shapes.marks import error_bars, line, note, points, rule, segments, star
from treebook.shapes.named import bars, height_of_rows, ranges
from treebook.shapes.plain import Shape, shape
from treebook.shapes.scales import Axis
from treebook.shapes.sheet import Layer, Sheet, literal

__all__ = ["Layer", "axis", "band", "bars", "class_map", "density", "error_bars"]
__all__ += ["histogram", "line", "note", "panels", "plot", "points", "ranges"]
__all__ += ["regions", "rule", "segments", "span", "star"]

axis = Axis
Height = Literal["short", "tall", "square"] | None
# The frame's height, as a share of the plot's width and a fixed part.
_HEIGHTS = {
    "short": (0.12, 105),
    None: (0.23, 135),
    "tall": (0.3, 185),
    "square": (0.25, 215),
}


@dataclass(frozen=True)
class _Recipe:
    layers: Sequence[Layer]
    x: Axis
    y: Axis
    title: str | None
    classes: list[Any] | None
    height: Height


class Plot(Figure):
    """A figure that remembers its layers, so that `panels` can draw them again."""

    recipes: Sequence[_Recipe] = ()
    artists_made = 0


def plot(
    *layers: Layer,
    x: str | Axis = "",
    y: str | Axis = "",
    title: str | None = None,
    classes: Iterable[Any] | None = None,
    height: Height = None,
    ax: Axes | None = None,
) -> Figure:
    """One plot, on new Axes or on `ax`. `classes` names the classes in the legend."""
    x, y = (Axis(side) if isinstance(side, str) else side for side in (x, y))
    recipe = _Recipe(
        layers, x, y, title, None if classes is None else list(classes), height
    )
    if ax is None:
        return _figure([recipe], columns=1)
    _draw([recipe], [ax])
    figure = ax.get_figure(root=True)
    assert figure
    return figure


def panels(*figures: Any, columns: int = 2) -> Any:
    """Plots or trees side by side, in fewer columns where the page is narrow.

    Plots whose axes have the same title share that axis's limits.
    """
    if all(isinstance(one, Figure) for one in figures):
        return _figure([recipe for one in figures for recipe in _recipes(one)], columns)
    if any(isinstance(one, Figure) for one in figures):
        return shape("row", figures=list(figures))
    trees: list[Shape] = [tree for one in figures for tree in one.get("trees", [one])]
    return shape("trees", trees=trees, columns=columns)


def _recipes(figure: Figure) -> Sequence[_Recipe]:
    if not isinstance(figure, Plot) or _count_artists(figure) != figure.artists_made:
        raise ValueError(
            "panels() draws its plots again, so it would lose what matplotlib drew. "
            "Add that to the panels' Axes afterwards, or use plt.subplots and plot(ax=...)"
        )
    return figure.recipes


def _count_artists(figure: Figure) -> int:
    return sum(len(axes.get_children()) for axes in figure.axes)


def _figure(recipes: Sequence[_Recipe], columns: int) -> Plot:
    columns = min(columns, len(recipes))
    rows = math.ceil(len(recipes) / columns)
    height = rows * max(_height(recipe, WIDE / columns) for recipe in recipes)
    with matplotlib.rc_context(STYLE):
        figure = Plot(figsize=(WIDE / POINTS, height / POINTS))
        grid = figure.add_gridspec(rows, columns)
        _draw(recipes, [figure.add_subplot(grid[i]) for i in range(len(recipes))])
    figure.recipes, figure.artists_made = recipes, _count_artists(figure)
    return figure


def _height(recipe: _Recipe, width: float) -> float:
    share, fixed = _HEIGHTS[recipe.height]
    frame = height_of_rows(recipe.layers) or share * width + fixed
    frame += 60 * any(one.kind == "density" for one in recipe.layers)
    keyed = [one for one in recipe.layers if one.kind not in ("line", "rule")]
    has_legend = any(one.options.keys() & {"label", "classes"} for one in keyed)
    # The press adds the room for y's title, whose row a legend shares.
    return frame + 58 + 26 * (bool(recipe.title) + has_legend - bool(recipe.y.title))


def _draw(recipes: Sequence[_Recipe], places: Sequence[Axes]) -> None:
    sheets = list(map(_sheet, recipes, places))
    for one, axes in zip(recipes, places, strict=True):
        for other, beside in zip(recipes, places, strict=True):
            same_x = bool(one.x.title) and one.x.title == other.x.title
            same_y = bool(one.y.title) and one.y.title == other.y.title
            axes.update_datalim(beside.dataLim.get_points(), same_x, same_y)
    for recipe, sheet in zip(recipes, sheets, strict=True):
        sheet.axes.autoscale_view()
        recipe.x.finish(sheet.axes.xaxis)
        recipe.y.finish(sheet.axes.yaxis)
        for draw in sheet.once_limited:
            draw()
    if keys := {label: key for sheet in sheets for label, key in sheet.keys.items()}:
        places[0].legend(keys.values(), keys)


def _sheet(recipe: _Recipe, axes: Axes) -> Sheet:
    sheet = Sheet(axes, recipe.layers, recipe.classes)
    axes.set_title(literal(recipe.title or ""))
    if recipe.height == "square":
        axes.set_box_aspect(0.95)
    if sheet.of_kind("points", "star", "note") and not sheet.of_kind("density"):
        axes.margins(0.08)
    if any({"y", "label"} <= one.options.keys() for one in sheet.of_kind("rule")):
        axes.set_ymargin(0.1)  # A baseline is often the highest or the lowest mark.
    recipe.x.prepare(axes.xaxis)
    recipe.y.prepare(axes.yaxis)
    for one in recipe.layers:
        sheet.add(one)
    return sheet
