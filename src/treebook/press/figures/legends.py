"""A figure's legend, set above its plots, where it can hide nothing at any width."""

from collections.abc import Sequence
from typing import Any

from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.legend import Legend


def legends_of(figure: Figure) -> list[Legend]:
    inside = (axes.get_legend() for axes in figure.axes)
    return [*figure.legends, *filter(None, inside)]


def raise_legend(figure: Figure, more: Sequence[tuple[Any, str]] = ()) -> None:
    """Rebuild the legend, with `more` keys, in as few rows as fit. Several stay as they are."""
    keys: dict[str, Any] = {}
    legends, title = legends_of(figure), ""
    if len(legends) == 1 and not figure.get_suptitle():
        (old,) = legends
        labels = [text.get_text() for text in old.get_texts()]
        keys = dict(zip(labels, old.legend_handles, strict=True))
        title = old.get_title().get_text()
        old.remove()
    keys |= {label: handle for handle, label in more}
    for columns in range(len(keys), 0, -1):
        legend = figure.legend(
            list(keys.values()),
            list(keys),
            title=title or None,
            ncols=columns,
            loc="outside upper right",
            borderaxespad=0.2,
        )
        _strengthen_keys(legend)
        if columns == 1 or legend.get_window_extent().width < figure.bbox.width - 8:
            return
        legend.remove()


def _strengthen_keys(legend: Legend) -> None:
    """A pale colour is hard to match from a small sample of it."""
    for line in legend.get_lines():
        line.set(alpha=None, linewidth=max(line.get_linewidth(), 1.6))
    for patch in legend.get_patches():
        if 0 < (face := to_rgba(patch.get_facecolor()))[3] < 1:
            patch.set(alpha=None, facecolor=face, edgecolor=face[:3], linewidth=1)


def close_gap_below_legend(figure: Figure) -> None:
    """Plots of a fixed shape may not fill the height that they were given."""
    is_fixed = (a.get_box_aspect() or a.get_aspect() != "auto" for a in figure.axes)
    if len(figure.legends) == 1 and any(is_fixed):
        top = max(box.y1 for axes in figure.axes if (box := axes.get_tightbbox()))
        gap = max(figure.legends[0].get_window_extent().y0 - top - 12, 0)
        figure.legends[0].set_bbox_to_anchor((0, -gap / figure.bbox.height, 1, 1))
