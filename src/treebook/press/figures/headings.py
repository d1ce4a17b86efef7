"""The title of y, set level above its axis. It is easier to read, and leaves the plot wider."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from treebook.press.figures.lettering import (
    LINE,
    has_title_on_the_right,
    titles_of,
    wrap_text,
)

_GID = "y-title"
_ABOVE = 14


def level_y_title(axes: Axes, width: float) -> float:
    """It and the plot's title start where the ticks' labels do. Returns the height added."""
    label, axis = axes.yaxis.label, axes.yaxis
    is_shown = axes.axison and axis.get_visible() and label.get_visible()
    if not (is_shown and label.get_text()) or has_title_on_the_right(axes):
        return 0
    low, high = sorted(axes.get_ylim())
    edges = [
        tick.get_window_extent().x0
        for tick in axes.get_yticklabels()
        if tick.get_text() and low <= tick.get_position()[1] <= high
    ]
    left = min(edges, default=axes.bbox.x0) - axes.bbox.x0
    level = axes.text(0, 1, label.get_text(), color=label.get_color(), gid=_GID)
    level.set(transform=axes.transAxes + Affine2D().translate(left, _ABOVE))
    label.set_text("")
    wrap_text(level, width)
    height = LINE * (level.get_text().count("\n") + 1) + 7
    for title in titles_of(axes):
        shift = Affine2D().translate(left * (title.get_position()[0] == 0), height)
        title.set_transform(title.get_transform() + shift)
    return height


def share_legends_row(figure: Figure) -> None:
    """The first title needs no row of its own if it fits beside the legend."""
    levelled = [(a, t) for a in figure.axes for t in a.texts if t.get_gid() == _GID]
    if len(levelled) == len(figure.legends) == 1:
        ((axes, title),) = levelled
        width = sum(one.get_window_extent().width for one in (title, *figure.legends))
        title.set_in_layout(bool(titles_of(axes)) or width + 30 > figure.bbox.width)
