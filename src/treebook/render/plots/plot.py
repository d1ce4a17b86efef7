"""One plot, from its shape to a drawing."""

from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from treebook.render.drawing.lettering import Font
from treebook.render.drawing.svg import Drawing, stack
from treebook.render.palette import SERIES, role_of
from treebook.render.plots.backend import ThemedRenderer
from treebook.render.plots.categories import arranged
from treebook.render.plots.frame import Frame, frame_of
from treebook.render.plots.labels import Labeller
from treebook.render.plots.marks import Marks
from treebook.render.plots.scales import Scale, scale_of
from treebook.render.plots.space import TEXT, Space
from treebook.shapes.plain import Shape

_WIDEST_SQUARE = 440


def draw_plot(plot: Shape, fellows: list[Shape], width: float, font: Font) -> Drawing:
    """`fellows` are the plots of the same figure, with which it may share limits."""
    if plot.get("height") == "square":
        width = min(width, _WIDEST_SQUARE)
    plot = arranged(plot, width, font)
    fellows = [arranged(fellow, width, font) for fellow in fellows]
    x, y = (_shared_scale(plot, fellows, side) for side in "xy")
    frame = frame_of(plot, x, y, width, font)
    axes = _axes(frame, width)
    marks = Marks(axes, plot, frame, font)
    for layer, role in zip(plot["layers"], _roles(plot), strict=True):
        getattr(marks, layer["kind"])(layer, role)

    space = Space(width, frame.height, frame.box)
    renderer = ThemedRenderer(space)
    # The frame has its own ticks, so only the marks are drawn, in the layers' order.
    for artist in axes.get_children():
        if artist in axes.lines or artist in axes.collections:
            artist.draw(renderer)

    tinted = any(layer["kind"] in ("regions", "density") for layer in plot["layers"])
    labeller, values = Labeller(space, font, halo=not tinted), ""
    for text, (left, top, right, bottom), role in marks.values:
        centre = (left + right) / 2, (top + bottom) / 2
        values += font.write([text], *centre, role, "middle", halo=role == "ink")
        space.take((left, top, right, bottom), TEXT)
    for label in marks.point_labels:
        labeller.name_point(label)
    keys = (*marks.keys, *labeller.name_lines(marks.line_labels))

    body = frame.grid + renderer.body() + frame.words + values + labeller.body
    left, _, right, _ = frame.box
    x_title = font.block(plot["x"]["title"], right - left, anchor="middle")
    parts = [
        font.block(plot["y"]["title"], width),
        Drawing(width, frame.height, body, keys),
        Drawing(width, x_title.height, x_title.at(left, 0)),
    ]
    return stack(parts, gap=2)


def _shared_scale(plot: Shape, fellows: list[Shape], side: str) -> Scale:
    title = plot[side]["title"]
    alike = [other for other in fellows if title and other[side]["title"] == title]
    return scale_of([plot, *alike], side)


def _axes(frame: Frame, width: float) -> Axes:
    left, top, right, bottom = frame.box
    height = frame.height
    figure = Figure(figsize=(width / 72, height / 72), dpi=72)
    box = (
        left / width,
        1 - bottom / height,
        (right - left) / width,
        (bottom - top) / height,
    )
    axes = figure.add_axes(box)
    if frame.x.log:
        axes.set_xscale("log")
    if frame.y.log:
        axes.set_yscale("log")
    axes.set_xlim(frame.x.low, frame.x.high)
    axes.set_ylim(frame.y.low, frame.y.high)
    return axes


def _roles(plot: Shape) -> list[str]:
    """Each layer's colour: its own, or the next that no other layer has named."""
    named = {role_of(layer["colour"]) for layer in plot["layers"] if "colour" in layer}
    series = {layer.get("colour") for layer in plot["layers"] if "label" in layer}
    spare = cycle([role for role in SERIES if role not in named & series] or SERIES)
    return [
        role_of(layer["colour"])
        if "colour" in layer
        else "ink"
        if "classes" in layer
        else next(spare)
        for layer in plot["layers"]
    ]
