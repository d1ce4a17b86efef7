"""Keeping a plot's titles, ticks and printed values legible in the room that it has."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.text import Annotation, Text
from matplotlib.ticker import MaxNLocator

from treebook.press.figures.labels import PointLabel
from treebook.press.figures.plotted import names_on
from treebook.press.figures.style import FONT_SIZE
from treebook.press.figures.words import wrap

_LETTER = 0.56 * FONT_SIZE  # a letter's usual width
LINE = 1.25 * FONT_SIZE
_MOST_LINES = 3


def has_rows(axes: Axes) -> bool:
    """Whether y names things, as beside bars that lie down."""
    names = names_on(axes.yaxis)
    has_bars = any(
        getattr(c, "orientation", "") == "horizontal" for c in axes.containers
    )
    has_words = any(map(str.isalpha, "".join(names)))
    return bool(names) and (has_bars or has_words) and not axes.images


def fit_words(axes: Axes, width: float, height: float) -> float:
    """Wrap the words and thin the ticks. Returns the height that the axes then need."""
    margin = 50.0
    if axes.images or any(isinstance(c, QuadMesh) for c in axes.collections):
        axes.grid(False)
    if names := names_on(axes.xaxis):
        share = (width - margin) / len(names) / _LETTER
        longest = max(len(word) for name in names for word in name.split(" "))
        if longest <= share < max(map(len, names)):
            axes.set_xticks(axes.get_xticks(), [_wrapped(n, int(share)) for n in names])
    if has_rows(axes):
        whole, room = names_on(axes.yaxis), min(width * 0.44, 220)
        for letter in _LETTER, 1.4 * _LETTER, 2 * _LETTER:  # Scripts differ.
            names = [_wrapped(name, int(room / letter)) for name in whole]
            axes.set_yticks(axes.get_yticks(), names)
            margin = max(t.get_window_extent().width for t in axes.get_yticklabels())
            if margin < 1.1 * room:
                break
        axes.tick_params(axis="y", labelcolor=axes.yaxis.label.get_color())
        axes.xaxis.grid(True)
        axes.yaxis.grid(not axes.patches)  # Lines lead the eye from a name to its dot.
        lines = max(name.count("\n") + 1 for name in names)
        height = max(height, len(names) * (lines * LINE + 3) + 60)
    wrap_text(axes.xaxis.label, width - margin + 20)
    if has_title_on_the_right(axes):
        wrap_text(axes.yaxis.label, height - 30)
    for title in titles_of(axes):
        wrap_text(title, (width - margin) / 1.12)
    for axis, gaps in (axes.xaxis, (width - margin) / 100), (axes.yaxis, height / 75):
        if isinstance(locator := axis.get_major_locator(), MaxNLocator):
            locator.set_params(nbins=round(3.2 + gaps), steps=[1, 2, 5, 10])
    return height


def has_title_on_the_right(axes: Axes) -> bool:
    return str(axes.yaxis.get_label_position()) == "right"


def titles_of(axes: Axes) -> list[Text]:
    texts = (part for part in axes.get_children() if isinstance(part, Text))
    return [text for text in texts if text.get_text() and text not in axes.texts]


def wrap_text(text: Text, room: float) -> None:
    text.set_text(_wrapped(text.get_text(), int(room / _LETTER / 1.05)))


def _wrapped(text: str, letters: int) -> str:
    if "\n" in text or text.replace(r"\$", "").count("$") > 1:  # laid out, or a formula
        return text
    return "\n".join(wrap(text, max(letters, 4), _MOST_LINES))


def uncrowd(axes: Axes) -> bool:
    """Where labels collide along x, skip some numbers, or slant the names."""
    low, high = sorted(axes.get_xlim())
    labels = [
        label
        for label in axes.get_xticklabels()
        if label.get_text() and low <= label.get_position()[0] <= high
    ]
    boxes = [label.get_window_extent().padded(1.5) for label in labels]
    crowded = any(one.overlaps(other) for one, other in pairwise(boxes))
    if not crowded or labels[0].get_rotation():
        return False
    if any(map(str.isalpha, "".join(names_on(axes.xaxis)))):
        for label in labels:
            label.set(rotation=45, horizontalalignment="right", rotation_mode="anchor")
        return True
    kept = [0]
    for i, box in enumerate(boxes):
        if not box.overlaps(boxes[kept[-1]]):
            kept.append(i)
    shown = [labels[i] for i in kept]
    axes.set_xticks([t.get_position()[0] for t in shown], [t.get_text() for t in shown])
    return True


def overlap(texts: Sequence[Text]) -> bool:
    for text in texts:
        text.get_window_extent()  # An annotation finds its place here. Its arrow is no matter.
    boxes = [
        Text.get_window_extent(text).padded(-1) for text in texts if text.get_text()
    ]
    return any(one.overlaps(other) for one, other in combinations(boxes, 2))


def make_room_for_values(axes: Axes) -> bool:
    """Widen the limits until the values printed at the ends of bars lie inside them."""
    values = [
        text
        for text in axes.texts
        if isinstance(text, Annotation)
        and not isinstance(text, PointLabel)
        and text.anncoords == "offset points"
    ]
    upright = [text for text in values if text.get_horizontalalignment() == "center"]
    crowded = (
        sum(text.get_window_extent().width for text in upright) > 0.8 * axes.bbox.width
    )
    for text in values:
        text.set(in_layout=False, annotation_clip=False)
        if crowded and text.get_verticalalignment() != "center":
            text.set_rotation(90)
    is_widened = False
    for _ in range(4 if values else 0):
        for text in values:
            _step_past_rules(text, axes)
        frame = axes.bbox.frozen()
        needed = frame.union([frame, *(text.get_window_extent() for text in values)])
        if max(needed.width - frame.width, needed.height - frame.height) < 0.5:
            break
        (left, bottom), (right, top) = axes.transData.inverted().transform(needed)
        axes.set(xlim=(left, right), ylim=(bottom, top))
        is_widened = True
    return is_widened


def _step_past_rules(value: Annotation, axes: Axes) -> None:
    """An upright line across the plot must not run through a value."""
    for rule in axes.lines:
        if rule.get_transform() is axes.get_xaxis_transform("grid"):
            box, (across, up) = value.get_window_extent(), value.xyann
            x = rule.get_window_extent().x0
            if across and box.x0 - 2 < x < box.x1:
                step = x + 4 - box.x0 if across > 0 else x - 4 - box.x1
                value.xyann = (across + step, up)
