"""Laying a figure out for one width of page."""

import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import GridSpec
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import ScalarFormatter

from treebook.press.figures.headings import level_y_title, share_legends_row
from treebook.press.figures.labels import place_labels
from treebook.press.figures.legends import close_gap_below_legend, raise_legend
from treebook.press.figures.lettering import (
    fit_words,
    has_rows,
    make_room_for_values,
    overlap,
    uncrowd,
    wrap_text,
)
from treebook.press.figures.style import FONT_SIZE, POINTS, WIDE

_SMALL_TEXT = 12 / FONT_SIZE  # the zoom of a plot that has half a page or less
_SHORTER = 0.85  # on a phone, a plot that had the page's whole width
_BETWEEN_ROWS = 20


def fit(figure: Figure, width: int) -> None:
    """Resize and rearrange the figure, to be shown this wide."""
    figure.set_layout_engine("none")
    height = WIDE * figure.get_figheight() / figure.get_figwidth()
    _attach_colour_bars(figure)
    for axes in figure.axes:
        if not axes.axison and not axes.has_data() and not axes.texts:
            axes.remove()
    plots = [
        axes for axes in figure.axes if axes.get_subplotspec() and axes.get_in_layout()
    ]
    rows, columns = (len({_cell(axes)[side] for axes in plots}) or 1 for side in (0, 1))
    if width < WIDE and columns > 1:
        columns = math.ceil(columns / 3)
        height, rows = height / rows, _restack(figure, plots, columns)
        height *= rows
    elif width < WIDE and not any(map(has_rows, figure.axes)):
        height *= _SHORTER
    zoom = 1 if width == WIDE and columns == 1 else _SMALL_TEXT
    figure.set_dpi(POINTS)
    original = figure.get_size_inches()
    figure.set_size_inches(width / zoom / POINTS, height / zoom / POINTS)
    if not any(axes.axison for axes in plots):
        _lay_out(figure)
        if overlap([text for axes in figure.axes for text in axes.texts]):
            # A diagram whose words were sized for its own shape can only be scaled.
            figure.set_size_inches(*original)
            return

    needed = [
        fit_words(axes, width / zoom / columns, height / zoom / rows) for axes in plots
    ]
    added = max(
        (level_y_title(axes, width / zoom / columns) for axes in plots), default=0
    )
    tallest = max([height / zoom / rows, *needed])
    figure.set_figheight(rows * (tallest + added) / POINTS)
    for text in figure.texts:
        wrap_text(text, width / zoom)
    raise_legend(figure)
    _lay_out(figure)
    for adjust in make_room_for_values, uncrowd, make_room_for_values:
        if sum(map(adjust, plots)):
            _lay_out(figure)
    _label(figure)
    close_gap_below_legend(figure)


def _lay_out(figure: Figure) -> None:
    if not (grids := {axes.get_gridspec() for axes in figure.axes} - {None}):
        return
    share_legends_row(figure)
    rows = max(grid.nrows for grid in grids if grid)
    between = _BETWEEN_ROWS * rows / figure.bbox.height
    gaps = {"w_pad": 0.05, "h_pad": 0.07, "wspace": 0.05, "hspace": between}
    ConstrainedLayoutEngine(**gaps, compress=len(grids) == 1).execute(figure)  # type: ignore[arg-type]
    for axes in figure.axes:
        axes.apply_aspect()


def _label(figure: Figure) -> None:
    """Place the direct labels. A legend for those that find no place moves everything."""
    lines = {axes: set(axes.lines) for axes in figure.axes}
    while homeless := [label for axes in figure.axes for label in place_labels(axes)]:
        for label in homeless:
            label.set_visible(False)
        for axes in figure.axes:
            for leader in set(axes.lines) - lines[axes]:
                leader.remove()
        raise_legend(
            figure, [(h.line, " ".join(h.get_text().split())) for h in homeless]
        )
        _lay_out(figure)


def _attach_colour_bars(figure: Figure) -> None:
    """Take colour bars out of the grid. The layout engine then keeps each beside its plot."""
    for axes in figure.axes:
        for marks in (*axes.images, *axes.collections):
            bar, spec = marks.colorbar, axes.get_subplotspec()
            if bar and spec and bar.ax.get_gridspec() is spec.get_gridspec():
                axes.set(subplotspec=spec.get_topmost_subplotspec(), anchor="C")
                bar.ax.set(subplotspec=spec.get_topmost_subplotspec(), in_layout=False)


def _cell(axes: Axes) -> tuple[float, float]:
    """Where the axes stand in the figure's grid, in reading order. Twins share a cell."""
    spec = axes.get_subplotspec()
    assert spec
    box = spec.get_position(spec.get_gridspec().figure)  # type: ignore[attr-defined]
    return -round(box.y1, 3), round(box.x0, 3)


def _restack(figure: Figure, plots: list[Axes], columns: int) -> int:
    """Move the plots into fewer columns, and return the number of rows."""
    cells = sorted(set(map(_cell, plots)))
    grid = GridSpec(math.ceil(len(cells) / columns), columns, figure)
    titles = {_cell(axes)[0]: axes.get_ylabel() for axes in plots if axes.get_ylabel()}
    for axes in plots:
        cell = _cell(axes)
        axes.set_subplotspec(grid[cells.index(cell)])
        if not any(label.get_text() for label in axes.get_yticklabels()):
            # It leant on its neighbour's ticks and title, and now stands alone.
            axes.tick_params(labelleft=True)
            if axes.get_yticklabels() and not axes.get_yticklabels()[0].get_text():
                axes.yaxis.set_major_formatter(ScalarFormatter())
            axes.set_ylabel(axes.get_ylabel() or titles.get(cell[0], ""))
    return grid.nrows
