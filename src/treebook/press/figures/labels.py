"""Labels that find their own place in a plot: the freest one near what they name.

A place that is free on a desktop may be taken on a phone, so it is chosen at each width.
"""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle, StepPatch
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from treebook.press.figures.palette import LIGHT
from treebook.press.figures.svg import HALO

Points = NDArray[np.float64]

# Right, above, left, below, then the corners.
_SIDES = np.array(
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
)
_DISTANCES = (0, 4, 14, 28, 48, 80)
_PADDING = np.array([-2, -2, 2, 2])
_NEEDS_LEADER = 10
_OTHER_MARK_GAP = 15
_RIVAL_GAP = 9  # a line's label keeps this far from other labelled lines
_CLEAR = 40  # and prefers a stretch that is this far from them
# The cost of covering one pixel.
_AREA, _STROKE, _MARKER, _TEXT = 0.05, 1.5, 2.5, 250.0


class PointLabel(Annotation):
    """Words beside a mark of radius `reach`."""

    def __init__(self, text: str, at: Any, reach: float = 0, **style: Any) -> None:
        super().__init__(text, at, (reach + 3, 0), textcoords="offset points", **style)
        self.set(in_layout=False, clip_on=False, verticalalignment="center", zorder=5)
        self.reach = reach


class LineLabel(PointLabel):
    """Words along a line. A series has rivals, and is named in bold; a baseline is not."""

    def __init__(self, text: str, line: Line2D, is_series: bool) -> None:
        weight = "bold" if is_series else "normal"
        super().__init__(text, (0, 0), color=line.get_color(), weight=weight)
        self.line, self.is_series = line, is_series
        self.xy, self.xycoords = np.asarray(line.get_xydata())[-1], line.get_transform()


def place_labels(axes: Axes) -> list[LineLabel]:
    """Place the labels of axes that are laid out. Returns those that need a legend."""
    labels = [t for t in axes.texts if isinstance(t, PointLabel) and t.get_visible()]
    if not labels:
        return []
    room = _Room(axes)
    lines = [label for label in labels if isinstance(label, LineLabel)]
    for label in labels:
        if any(line.get_visible() for line in axes.get_ygridlines()):
            label.set_gid(HALO)
        if label not in lines:
            others = [one.xy for one in labels if one not in (label, *lines)]
            _beside_point(label, others, room)
    series = [label for label in lines if label.is_series]
    homeless = [
        label
        for label in sorted(lines, key=lambda label: not label.is_series)
        if not _beside_line(label, [s for s in series if s is not label], room)
    ]
    # Half a legend would mislead, so the series are labelled all in one way.
    if any(label.is_series for label in homeless):
        return series + [label for label in homeless if not label.is_series]
    return homeless


class _Room:
    """What covering each pixel of the axes would cost."""

    def __init__(self, axes: Axes) -> None:
        self.axes, self.frame = axes, axes.bbox.frozen()
        self.low, self.high = self.frame.get_points()
        self.costs = np.zeros((int(self.frame.x1) + 9, int(self.frame.y1) + 9))
        for line in axes.lines:
            if line.get_linestyle() != "None":
                self.take_line(_course(line))
            if line.get_marker() != "None":
                centres = line.get_transform().transform(line.get_xydata())
                self.take_markers(centres, line.get_markersize())
        for marks in axes.collections:
            if isinstance(marks, PathCollection):
                centres = axes.transData.transform(marks.get_offsets())
                self.take_markers(centres, np.sqrt(marks.get_sizes()))
            elif isinstance(marks, LineCollection):
                for stroke in marks.get_segments():
                    self.take_line(_along(marks.get_transform().transform(stroke)))
        for patch in axes.patches:
            if isinstance(patch, StepPatch):
                self.take_line(_along(patch.get_verts()))
            elif (
                isinstance(patch, Rectangle) and to_rgba(patch.get_facecolor())[3] > 0.3
            ):
                self.take(patch.get_window_extent().extents, _AREA)
        for text in axes.texts:
            if not isinstance(text, PointLabel):
                self.take(text.get_window_extent().extents, _TEXT)

    def take(self, box: Any, cost: float) -> None:
        left, bottom, right, top = np.maximum(box, 0).astype(int)
        self.costs[left : right + 1, bottom : top + 1] += cost

    def take_line(self, points: Points) -> None:
        x, y = self.shown(points).astype(int).T
        self.costs[x, y] += _STROKE

    def take_markers(self, centres: Points, sizes: Any) -> None:
        for centre, size in zip(centres, np.resize(sizes, len(centres)), strict=True):
            if np.isfinite(centre).all():
                self.take([*(centre - size / 2), *(centre + size / 2)], _MARKER)

    def shown(self, points: Points) -> Points:
        inside = (points >= self.low - 1) & (points <= self.high + 1)
        return np.asarray(points[inside.all(axis=1)])

    def cost(self, boxes: Points) -> Points:
        """For each box (left, bottom, right, top). It may lean on the top and right margins."""
        corners = np.clip(boxes, 0, self.costs.shape * 2).astype(int)
        (left, bottom), (right, top) = corners[:, :2].min(0), corners[:, 2:].max(0)
        near = self.costs[left:right, bottom:top]
        sums = np.pad(near.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        x0, y0, x1, y1 = (corners - (left, bottom, left, bottom)).T
        beyond = np.c_[self.low + 1 - boxes[:, :2], boxes[:, 2:] - self.high - (2, 6)]
        covered = sums[x1, y1] - sums[x0, y1] - sums[x1, y0] + sums[x0, y0]
        return np.asarray(covered.round(3) + 1e7 * beyond.clip(0).sum(axis=1))


def _beside_point(label: PointLabel, others: list[Any], room: _Room) -> None:
    at = room.axes.transData.transform([label.xy])
    if not len(room.shown(at)):
        return
    rivals = room.axes.transData.transform(np.reshape(others, (-1, 2)))[:, None]
    options = []
    for text, size in _wrappings(label, room):
        boxes = np.concatenate(
            [_around(at, label.reach + 3 + d, size) for d in _DISTANCES]
        )
        distances = np.repeat(_DISTANCES, len(_SIDES))
        costs = (
            room.cost(boxes) + distances / 4 + np.arange(len(boxes)) % len(_SIDES) / 10
        )
        # A label that nearly touches another's mark would seem to name that one.
        gaps = np.hypot(*(rivals - np.clip(rivals, boxes[:, :2], boxes[:, 2:])).T)
        costs += (_OTHER_MARK_GAP - gaps).clip(0).sum(axis=1) / 2
        best = int(costs.argmin())
        options.append((costs[best], text, best, boxes[best], distances[best]))
    _, text, best, box, distance = min(options, key=lambda option: option[0])
    if distance > _NEEDS_LEADER:
        end = np.clip(at[0], box[:2] - 2, box[2:] + 2)
        start = at[0] + (end - at[0]) * (label.reach + 1) / np.hypot(*(end - at[0]))
        x, y = room.axes.transData.inverted().transform([start, end]).T
        room.axes.add_artist(
            Line2D(x, y, color=LIGHT["muted"], lw=0.8, in_layout=False)
        )
        room.take_line(_along(np.array([start, end])))
    _write(label, text, box, best, room)


def _beside_line(label: LineLabel, rivals: list[LineLabel], room: _Room) -> bool:
    """Take a free place along a line: where it runs alone, and towards its end."""
    others = np.concatenate([[(-1e6, -1e6)], *(_course(r.line)[::3] for r in rivals)])
    stops = room.shown(_course(label.line))[::-1]
    stops = stops[:: max(8, len(stops) // 70)]
    if label.is_series:
        clear = np.minimum([_distance(others, np.r_[s, s]) for s in stops], _CLEAR)
        order = np.argsort(-clear, kind="stable")
        stops = stops[order[clear[order] > _RIVAL_GAP]]
    for text, size in _wrappings(label, room) if len(stops) else ():
        boxes = np.concatenate(
            [_around(s[None], gap, size) for s in stops for gap in (6, 11)]
        )
        free = (room.cost(boxes + _PADDING) == 0) & (boxes[:, 2] <= room.frame.x1)
        for i in np.flatnonzero(free).tolist():
            if _distance(others, boxes[i]) > _RIVAL_GAP:
                _write(label, text, boxes[i], i, room)
                return True
    return False


def _wrappings(label: PointLabel, room: _Room) -> Iterator[tuple[str, Points]]:
    """The label as written and on two lines, each with its size."""
    text = " ".join(label.get_text().split())
    halved = textwrap.fill(text, max(14, len(text) * 2 // 3), break_long_words=False)
    for form in dict.fromkeys([text, halved]):
        label.set(text=form, annotation_clip=False)
        yield form, np.array(label.get_window_extent().size)


def _around(at: Points, gap: float, size: Points) -> Points:
    steps = gap * np.where(_SIDES.all(axis=1, keepdims=True), 0.75, 1)
    corners = at + _SIDES * steps + (_SIDES - 1) * size / 2
    return np.asarray(np.c_[corners, corners + size])


def _write(label: PointLabel, text: str, box: Points, option: int, room: _Room) -> None:
    """The text holds to the side of its box that faces the mark, whatever its font."""
    side = _SIDES[option % len(_SIDES), 0]
    place = Bbox.from_extents(*box)
    label.set(text=text, horizontalalignment=("center", "left", "right")[side])
    label.anncoords = "figure pixels"
    label.set_position(
        (place.x0 + place.width * (1 - side) / 2, place.y0 + place.height / 2)
    )
    room.take(place.padded(2).extents, _TEXT)


def _course(line: Line2D) -> Points:
    return _along(line.get_transform().transform(line.get_path().vertices))


def _along(corners: Any) -> Points:
    """A point at every pixel of the line through these corners."""
    corners = corners[np.isfinite(corners).all(axis=1)]
    if not len(corners):
        return np.empty((0, 2))
    run = np.r_[0, np.hypot(*np.diff(corners, axis=0).T).cumsum()]
    stops = np.linspace(0, run[-1], min(int(run[-1]), 20_000) + 2)
    return np.column_stack([np.interp(stops, run, side) for side in corners.T])


def _distance(points: Points, box: Points) -> float:
    return float(np.hypot(*(points - np.clip(points, box[:2], box[2:])).T).min())
