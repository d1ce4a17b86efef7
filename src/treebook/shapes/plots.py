"""A small layered grammar of plots.

    plot(
        line(depths, train, label="training rows"),
        line(depths, test, label="test rows"),
        rule(y=constant, label="the constant answer"),
        x="Depth",
        y=axis("Accuracy", percent=True),
    )

Layers are drawn in order. Sizes, ticks, label positions and legends are left to the
renderer. A series with no colour takes the next of violet, green, pink, gold and ink.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from treebook.shapes.plain import (
    LOAN_CLASSES,
    Colour,
    Shape,
    columns,
    numbers,
    shape,
    short,
    texts,
)

Texts = Iterable[Any]
Pair = tuple[float, float]


def axis(
    title: str = "",
    *,
    limits: Pair | None = None,
    ticks: ArrayLike | None = None,
    tick_labels: Texts | None = None,
    percent: bool = False,
    log: bool = False,
) -> Shape:
    """An axis titled in words. With `percent`, the value 0.12 reads 12%."""
    return shape(
        "axis",
        title=title,
        limits=_optional(limits),
        percent=percent,
        log=log,
        **columns(ticks=_optional(ticks), tick_labels=texts(tick_labels)),
    )


def plot(
    *layers: Shape,
    x: str | Shape = "",
    y: str | Shape = "",
    title: str | None = None,
    classes: Texts = LOAN_CLASSES,
    height: Literal["short", "tall", "square"] | None = None,
) -> Shape:
    """One plot. `classes` names the classes in the legend; `title` is for panels."""
    has_classes = any("classes" in layer for layer in layers)
    return shape(
        "plot",
        layers=list(layers),
        x=axis(x) if isinstance(x, str) else x,
        y=axis(y) if isinstance(y, str) else y,
        title=title,
        classes=texts(classes) if has_classes else None,
        height=height,
    )


def panels(*figures: Shape, columns: int = 2) -> Shape:
    """Plots or trees side by side, in fewer columns where the page is narrow.

    Plots whose axes have the same title share that axis's limits.
    """
    return shape("panels", figures=list(figures), columns=columns)


def points(
    x: ArrayLike,
    y: ArrayLike,
    *,
    classes: ArrayLike | None = None,
    names: Texts | None = None,
    sizes: ArrayLike | None = None,
    ringed: ArrayLike | None = None,
    colour: Colour | None = None,
    label: str | None = None,
) -> Shape:
    """Markers, in the colour and shape of their `classes` (0, 1, ...) if given.

    `names` are written beside them ("" for none). A marker's area follows `sizes`,
    where 1 is the usual marker and 0 a hollow one. `ringed` is true for those to circle.
    """
    return shape(
        "points",
        colour=colour,
        label=label,
        **columns(
            x=numbers(x),
            y=numbers(y),
            classes=_optional(classes),
            names=texts(names),
            sizes=_optional(sizes),
            ringed=_optional(ringed),
        ),
    )


def star(x: float, y: float, label: str = "", *, colour: Colour = "ink") -> Shape:
    """A new borrower, or the one point to look at."""
    return shape("star", x=short(x), y=short(y), label=label, colour=colour)


def line(
    x: ArrayLike,
    y: ArrayLike,
    *,
    label: str | None = None,
    colour: Colour | None = None,
    style: Literal["dashed", "thin"] | None = None,
    markers: bool = False,
    steps: bool = False,
) -> Shape:
    """A directly labelled line. With `steps`, each y holds until the next x."""
    return shape(
        "line",
        label=label,
        colour=colour,
        style=style,
        markers=markers,
        steps=steps,
        **columns(x=numbers(x), y=numbers(y)),
    )


def band(
    x: ArrayLike, low: ArrayLike, high: ArrayLike, *, colour: Colour = "muted"
) -> Shape:
    """The pale area between two curves."""
    marks = columns(x=numbers(x), low=numbers(low), high=numbers(high))
    return shape("band", colour=colour, **marks)


def error_bars(
    x: ArrayLike, low: ArrayLike, high: ArrayLike, *, colour: Colour = "muted"
) -> Shape:
    """An upright whisker at each x."""
    marks = columns(x=numbers(x), low=numbers(low), high=numbers(high))
    return shape("error_bars", colour=colour, **marks)


def bars(
    names: Texts,
    values: ArrayLike,
    *,
    label: str | None = None,
    colour: Colour | None = None,
    places: int | None = None,
    highlight: Texts | None = None,
    upright: bool = False,
    stacked: bool = False,
) -> Shape:
    """One bar a name, lying down and read from the top unless `upright`.

    Several such layers are grouped, or `stacked`. With `places`, each value is
    printed in its axis's format. With `highlight`, the other names' bars are grey.
    """
    return shape(
        "bars",
        label=label,
        colour=colour,
        places=places,
        highlight=texts(highlight),
        upright=upright,
        stacked=stacked,
        **columns(names=texts(names), values=numbers(values)),
    )


def ranges(
    names: Texts,
    values: ArrayLike,
    low: ArrayLike,
    high: ArrayLike,
    *,
    label: str | None = None,
    colour: Colour | None = None,
    places: int | None = None,
    highlight: Texts | None = None,
) -> Shape:
    """One row a name: a dot at its value, on a line from low to high. See `bars`."""
    return shape(
        "ranges",
        label=label,
        colour=colour,
        places=places,
        highlight=texts(highlight),
        **columns(
            names=texts(names),
            values=numbers(values),
            low=numbers(low),
            high=numbers(high),
        ),
    )


def histogram(
    counts: ArrayLike,
    edges: ArrayLike,
    *,
    label: str | None = None,
    colour: Colour | None = None,
) -> Shape:
    """Binned counts, as `np.histogram` returns them. Several overlap, see-through."""
    heights, bounds = numbers(counts), numbers(edges)
    columns(counts=heights, bins=bounds[1:])
    return shape("histogram", counts=heights, edges=bounds, label=label, colour=colour)


def density(
    counts: ArrayLike,
    x_edges: ArrayLike,
    y_edges: ArrayLike,
    *,
    colour: Colour = "violet",
    label: str = "Rows",
) -> Shape:
    """Cells shaded by count, as `np.histogram2d` returns them. `label` titles the key."""
    cells = [numbers(column) for column in np.asarray(counts)]
    x, y = numbers(x_edges), numbers(y_edges)
    columns(counts=cells, x_bins=x[1:])
    columns(counts=cells[0], y_bins=y[1:])
    return shape("density", counts=cells, x=x, y=y, colour=colour, label=label)


def regions(boxes: Iterable[Sequence[float | None]], classes: ArrayLike) -> Shape:
    """Rectangles (left, right, bottom, top) tinted by class; None reaches the edge."""
    sides = [[None if side is None else short(side) for side in box] for box in boxes]
    return shape("regions", **columns(boxes=sides, classes=numbers(classes)))


def class_map(x_edges: ArrayLike, y_edges: ArrayLike, classes: ArrayLike) -> Shape:
    """The regions of any model: `classes[i][j]` is its answer in x bin i and y bin j."""
    x, y, grid = numbers(x_edges), numbers(y_edges), np.asarray(classes)
    boxes, answers = [], []
    for i in _run_starts(grid):
        end = next((k for k in _run_starts(grid) if k > i), len(grid))
        starts = _run_starts(grid[i])
        for j, top in zip(starts, [*starts[1:], len(grid[i])], strict=True):
            boxes.append([x[i], x[end], y[j], y[top]])
            answers.append(grid[i, j])
    return regions(boxes, answers) | {"seamless": True}


def rule(
    *,
    x: float | None = None,
    y: float | None = None,
    label: str | None = None,
    colour: Colour = "muted",
) -> Shape:
    """A dashed line across the plot: a baseline (y) or a threshold (x)."""
    at = y if x is None else x
    if at is None or None not in (x, y):
        raise ValueError("A rule needs either x or y")
    on = "y" if x is None else "x"
    return shape("rule", on=on, at=short(at), label=label, colour=colour)


def span(
    low: float, high: float, *, label: str | None = None, colour: Colour = "muted"
) -> Shape:
    """A pale upright strip between two values of x."""
    return shape("span", low=short(low), high=short(high), label=label, colour=colour)


def segments(
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    *,
    colour: Colour = "muted",
    dashed: bool = False,
) -> Shape:
    """Separate strokes, such as residuals, each from (x0, y0) to (x1, y1)."""
    ends = columns(x0=numbers(x0), y0=numbers(y0), x1=numbers(x1), y1=numbers(y1))
    return shape("segments", colour=colour, dashed=dashed, **ends)


def note(
    x: float, y: float, text: str, *, colour: Colour = "ink", dot: bool = False
) -> Shape:
    """A few words near a point, which `dot` circles."""
    return shape("note", x=short(x), y=short(y), text=text, colour=colour, dot=dot)


def _optional(values: ArrayLike | None) -> list[float] | None:
    return None if values is None else numbers(values)


def _run_starts(values: Any) -> list[int]:
    """Where each run of equal neighbours begins."""
    return [
        i for i in range(len(values)) if i == 0 or np.any(values[i] != values[i - 1])
    ]
