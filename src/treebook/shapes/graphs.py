"""Tree diagrams, drawn by Graphviz: top down where that fits, and as an outline where not."""

from collections import defaultdict
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import pygraphviz

from treebook.press.figures import svg
from treebook.press.figures.palette import LIGHT
from treebook.press.figures.style import NARROW, WIDE
from treebook.shapes import cards, typeface
from treebook.shapes.classes import OUTLINES
from treebook.shapes.labels import shortened
from treebook.shapes.plain import Shape
from treebook.shapes.typeface import SHOWN_SIZE

_POINTS = 72  # Graphviz takes sizes in inches, and places in points
_GUTTER, _INDENT, _DEPTH_GAP = 22, 40, 36
# The letters on a line of a question and of a leaf, and the gap between nodes.
_FITS = (
    (30, 22, 52),
    (27, 20, 24),
    (22, 14, 14),
    (16, 12, 10),
    (13, 9, 8),
    (9, 8, 6),
    (6, 6, 6),
)
_ANSWERS = {"L": "yes", "R": "no"}
_SIDES = {"L": -1, "R": 1}

Point = tuple[float, float]  # y runs upwards
Boxes = dict[str, svg.Box]  # by address


@dataclass(frozen=True)
class _Drawing:
    parts: list[Element]
    width: float
    height: float

    def at(self, x: float, y: float) -> Element:
        group = Element("g", transform=f"translate({x:.1f} {y:.1f})")
        group.extend(self.parts)
        return group


def drawings(figure: Shape) -> dict[str, str]:
    """SVG of a tree, or of panels of trees, for a desktop and for a phone."""
    wide, width = _figure(figure, WIDE)
    narrow = wide if width <= NARROW else _figure(figure, NARROW)[0]
    return {"wide": wide, "narrow": narrow}


def _figure(figure: Shape, room: int) -> tuple[str, float]:
    """The trees in as many columns as fit, below one legend."""
    trees = figure.get("trees", [figure])
    for columns in range(min(figure.get("columns", 1), len(trees)), 0, -1):
        cell = (room - _GUTTER * (columns - 1)) / columns
        drawn = [_top_down(tree, cell) for tree in trees]
        if all(drawn):
            break
    panels = [one or _outline(t, cell) for one, t in zip(drawn, trees, strict=True)]
    cell = max(panel.width for panel in panels)
    width = columns * (cell + _GUTTER) - _GUTTER
    legend = _legend(trees, room)
    width = max(width, legend.width)
    parts, y = [legend.at((width - legend.width) / 2, 0)], legend.height
    for first in range(0, len(panels), columns):
        row = panels[first : first + columns]
        if first:  # Trees have no frames to part them.
            rule = f"M0 {y + _GUTTER / 2:.1f}H{width:.1f}"
            parts.append(Element("path", d=rule, stroke=LIGHT["grid"]))
            y += _GUTTER
        for i, panel in enumerate(row):
            middle = width / 2 + (i - (len(row) - 1) / 2) * (cell + _GUTTER)
            parts.append(panel.at(middle - panel.width / 2, y))
        y += max(panel.height for panel in row)
    zoom = min(1, room / width)
    return svg.published(parts, (0, 0, width, y), zoom), width


def _top_down(tree: Shape, room: float) -> _Drawing | None:
    """The roomiest diagram that fits, in smaller print if need be."""
    addresses, tried = tree["addresses"], []
    for question, leaf, gap in _FITS:
        letters = [question if at + "L" in addresses else leaf for at in addresses]
        graph, boxes = _laid_out(tree, letters, gap)
        width = max(x + w for x, _, w, _ in boxes.values()) - min(
            x for x, *_ in boxes.values()
        )
        tried.append(((width + 5) * 12 / SHOWN_SIZE, graph, boxes))
        if tried[-1][0] <= room:
            break
    fitting = [
        one for limit in (room, room * 12 / 11) for one in tried if one[0] <= limit
    ]
    if not fitting:
        return None
    _, graph, boxes = fitting[0]
    for address in addresses[1:]:
        (left, top, width, height), side = boxes[address[:-1]], _SIDES[address[-1]]
        x0, y0 = left + width / 2 + 7 * side, top - height
        x1, y1 = boxes[address][0] + boxes[address][2] / 2, boxes[address][1]
        start, bend = (x0, y1 + _DEPTH_GAP), y1 + _DEPTH_GAP * 0.55
        curve = [(x0, y0), (x0, y0), start, start, (x0, bend), (x1, bend), (x1, y1)]
        _branch(graph, tree, address, curve, (x1 + 15 * side, y1 + 11))
    return _rendered(graph, boxes, tree.get("title", ""))


def _outline(tree: Shape, room: float) -> _Drawing:
    """One node below another, each indented by its depth."""
    addresses = tree["addresses"]
    spare = [room - _INDENT * len(address) - 30 for address in addresses]
    for letter in (
        cards.LETTER,
        1.4 * cards.LETTER,
        2.2 * cards.LETTER,
    ):  # Scripts differ.
        graph, boxes = _laid_out(tree, [max(12, int(s / letter)) for s in spare], 0)
        if all(_INDENT * len(at) + box[2] < room for at, box in boxes.items()):
            break
    y = 0.0
    for address in addresses:
        x, (*_, width, height) = _INDENT * len(address), boxes[address]
        boxes[address] = (x, y, width, height)
        if address:
            left, top, _, tall = boxes[address[:-1]]
            foot, corner, end = (
                (left + 11, top - tall),
                (left + 11, y - 24),
                (x, y - 24),
            )
            elbow = [foot, foot, corner, corner, corner, end, end]
            _branch(graph, tree, address, elbow, (x - 15, y - 14))
        y -= height + 8
    return _rendered(graph, boxes, tree.get("title", ""))


def _laid_out(
    tree: Shape, letters: list[int], gap: float
) -> tuple[pygraphviz.AGraph, Boxes]:
    """The nodes as dot places them, with their tops level at each depth."""
    graph = _blank(ordering="out", splines="none", nodesep=max(0.02, gap / 2 / _POINTS))
    addresses = tree["addresses"]
    for i, address in enumerate(addresses):
        graph.add_node(f"n{address}", shape="box", **cards.card(tree, i, letters[i]))
    for address in addresses:
        if address + "L" in addresses:
            # A heavy, unseen middle child holds the parent between the other two.
            # Another at the end keeps cousins as far apart as siblings.
            unseen = [f"n{address}M", f"n{address}E"]
            graph.add_nodes_from(unseen, shape="point", style="invis")
            for side, weight in ("L", 1), ("M", 20), ("R", 1), ("E", 0):
                graph.add_edge(f"n{address}", f"n{address}{side}", weight=weight)
    graph.layout("dot")
    graph.delete_nodes_from([node for node in graph if node.endswith(("M", "E"))])
    boxes: Boxes = {}
    for address in sorted(addresses, key=len):
        node = graph.get_node(f"n{address}").attr
        width, height = (float(node[size]) * _POINTS for size in ("width", "height"))
        feet = [y - h for at, (_, y, _, h) in boxes.items() if len(at) < len(address)]
        left = float(node["pos"].split(",")[0]) - width / 2
        boxes[address] = (
            round(left),
            round(min(feet, default=0)) - _DEPTH_GAP,
            width,
            height,
        )
    return graph, boxes


def _branch(
    graph: pygraphviz.AGraph,
    tree: Shape,
    address: str,
    course: list[Point],
    answer: Point,
) -> None:
    """Send the edge to a node along a Bézier course, with its answer at a point."""
    on_path = cards.is_on_path(tree, address)
    graph.get_edge(f"n{address[:-1]}", f"n{address}").attr.update(
        pos=" ".join(f"{x},{y}" for x, y in course),
        label=f"<{cards.words(_ANSWERS[address[-1]], 'ink' if on_path else 'muted', on_path)}>",
        lp="{},{}".format(*answer),
        color=LIGHT["ink" if on_path else "line"],
        penwidth=2.6 if on_path else 1.5,
        style="dashed" if cards.is_cut_off(tree, address) else "solid",
    )


def _legend(trees: list[Shape], room: float) -> _Drawing:
    letters = int(room / cards.LETTER / 1.2)
    keys = dict.fromkeys(key for tree in trees for key in cards.class_keys(tree))
    rows = cards.key_rows([(k, shortened(name)) for k, name in keys], letters)
    if not rows:
        return _Drawing([], 0, 0)
    graph = _blank()
    label = cards.table(cards.keys_line(row, gap=4) for row in rows)
    graph.add_node("n", shape="none", margin="0,0.05", label=label)
    return _rendered(graph, {"": (0, 0, 0, 0)})


def _blank(**layout: object) -> pygraphviz.AGraph:
    typeface.load()
    graph = pygraphviz.AGraph(directed=True, bgcolor="transparent", pad=0.03, **layout)
    graph.node_attr.update(typeface.FONT, width=0, height=0)
    graph.edge_attr.update(typeface.FONT, dir="none")
    return graph


def _rendered(graph: pygraphviz.AGraph, boxes: Boxes, title: str = "") -> _Drawing:
    for address, (left, top, width, height) in boxes.items():
        graph.get_node(f"n{address}").attr["pos"] = (
            f"{left + width / 2},{top - height / 2}"
        )
    if lines := cards.wrapped(title, 24):
        left, top, width, _ = boxes[""]
        label = cards.table(cards.words(line, bold=True) for line in lines)
        above = f"{left + width / 2},{top + 8 * len(lines) + 5}"
        graph.add_node("title", shape="plain", label=label, pos=above)
    graph.graph_attr.update(bb="", splines="true", notranslate="true")
    document = graph.draw(format="svg", prog="nop2").decode()
    group = Element("g")
    group.extend(svg.parts_of(document))
    for left, top, width, height in boxes.values():
        _centre_lines(group, left, left + width, -top, height - top)
    for text in group.iter("text"):
        text.set("font-size", str(SHOWN_SIZE))
        text.text = (text.text or "").strip()
        # Fonts draw these symbols in unequal sizes, or not at all.
        if outline := OUTLINES.get(text.text):
            start = f"M{text.get('x')} {text.get('y')}"
            text.tag, text.attrib = (
                "path",
                {"d": start + outline, "fill": text.attrib["fill"]},
            )
    box = document.partition('viewBox="')[2].partition('"')[0]
    *_, width, height = map(float, box.split())
    return _Drawing(list(group), width, height)


def _centre_lines(
    drawing: Element, left: float, right: float, top: float, foot: float
) -> None:
    """Graphviz says where a line starts, which centres it only in the font that it measured."""
    lines = defaultdict(list)
    for text in drawing.iter("text"):
        x, y = float(text.attrib["x"]), float(text.attrib["y"])
        if left < x < right and top < y < foot:
            lines[y].append(text)
    for text, *others in lines.values():
        if not others:
            text.attrib |= {"x": f"{(left + right) / 2:.1f}", "text-anchor": "middle"}
