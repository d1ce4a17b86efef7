"""The arithmetic of a second-order split, as `lessons.shared.gains` records it."""

from treebook.book.text.sums import working
from treebook.book.text.tables import Fields
from treebook.press.numbers import eq, num

__all__ = ["gain_maths", "value_maths"]


def value_maths(leaf: Fields, symbol: str = "s") -> str:
    """From a leaf's sums to its value."""
    fraction = rf"-\frac{{{num(leaf['G'])}}}{{{_below(leaf)}}}"
    return f"$$ {symbol} = {fraction} {eq(leaf['value'])} $$"


def gain_maths(split: Fields) -> str:
    """The two sides' similarity scores, minus their parent's."""
    nodes = [split[name] for name in ("left", "right", "parent")]
    left, right, parent = (
        rf"\frac{{{_squared(node['G'])}}}{{{_below(node)}}}" for node in nodes
    )
    scores = [node["similarity"] for node in nodes]
    shown = working(lambda a, b, whole: a + b - whole, scores, split["gain"])
    lines = [
        rf"\text{{gain}} &= {left} + {right} - {parent}",
        "&{} {} + {} - {}".format(shown.relation, *shown.terms),
        f"&{shown.ending}",
    ]
    return r"$$ \begin{aligned} " + r" \\ ".join(lines) + r" \end{aligned} $$"


def _below(leaf: Fields) -> str:
    return f"{num(leaf['H'])} + {num(leaf['lam'])}"


def _squared(value: float) -> str:
    return f"({num(value)})^2" if value < 0 else f"{num(value)}^2"
