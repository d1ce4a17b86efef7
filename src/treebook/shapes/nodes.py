"""One view of a fitted tree, whichever library grew it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Node:
    """A node. Its address spells the way from the root: "", "L", "LR" and so on."""

    address: str
    rows: float
    impurity: float
    counts: Sequence[float] | None  # per class; None in a regression tree
    value: float  # the predicted class's index, or the predicted number
    feature: int = -1
    threshold: float = 0.0
    missing_go_left: bool = False
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        """This node, then its left subtree, then its right."""
        yield self
        for child in self.children:
            yield from child.walk()


def nodes_of(model: Any, levels: int) -> Node:
    """The root of a fitted tree, with the nodes down to `levels` below it."""
    if hasattr(model, "root_"):
        return _from_core(model.root_, hasattr(model, "classes_"), levels)
    return _from_sklearn(model, 0, "", levels)


def _from_core(node: Any, classifies: bool, levels: int) -> Node:
    below = () if node.is_leaf or levels == 0 else (node.left, node.right)
    return Node(
        node.turns,
        rows=node.n_rows,
        impurity=node.impurity,
        counts=node.counts if classifies else None,
        value=node.value.index(max(node.value)) if classifies else node.value[0],
        feature=-1 if node.is_leaf else node.feature,
        threshold=node.threshold or 0.0,
        children=tuple(_from_core(child, classifies, levels - 1) for child in below),
    )


def _from_sklearn(model: Any, index: int, address: str, levels: int) -> Node:
    tree = model.tree_
    weight, value = tree.weighted_n_node_samples[index], tree.value[index, 0]
    classifies = hasattr(model, "classes_")
    below = {"L": tree.children_left[index], "R": tree.children_right[index]}
    return Node(
        address,
        rows=tree.n_node_samples[index],
        impurity=tree.impurity[index],
        counts=value * weight if classifies else None,
        value=value.argmax() if classifies else value[0],
        feature=tree.feature[index],
        threshold=tree.threshold[index],
        missing_go_left=bool(tree.missing_go_to_left[index]),
        children=tuple(
            _from_sklearn(model, child, address + side, levels - 1)
            for side, child in below.items()
            if child >= 0 and levels > 0
        ),
    )
