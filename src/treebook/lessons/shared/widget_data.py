"""Borrowers and trees in the form that the widgets' drawing code reads."""

from typing import Any

from treebook.shapes.nodes import Node, nodes_of
from treebook.shapes.plain import short
from treebook.shapes.trees import MOST_LEVELS


def plane(
    rates: tuple[float, float] = (0.1, 0.16), scores: tuple[int, int] = (635, 780)
) -> list[dict[str, Any]]:
    """The two features as axes. The new borrower moves along them by `step`."""
    return [
        {"name": "fico", "title": "Credit score", "domain": scores, "step": 1},
        {"name": "int.rate", "title": "Interest rate", "domain": rates, "step": 0.001},
    ]


def borrowers(X: Any, y: Any) -> list[dict[str, Any]]:
    return [
        {"name": name, "row": [short(value) for value in row], "label": y[name]}
        for name, row in X.iterrows()
    ]


def packed(model: Any, levels: int = MOST_LEVELS) -> Any:
    """A fitted tree, briefly: a leaf's answer, or [feature, threshold, yes, no]."""

    def pack(node: Node) -> Any:
        if not node.children:
            return short(node.value)
        return [node.feature, short(node.threshold), *map(pack, node.children)]

    return pack(nodes_of(model, levels))
