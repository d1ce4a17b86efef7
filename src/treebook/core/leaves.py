"""Which leaf each row reaches. This is nearly all the work of predicting.

A trip is one row's way down one tree.
"""

from collections.abc import Iterator

import numpy as np

from treebook.core.arrays import Array
from treebook.core.nodes import LEAF, NodeTable

FEW_TRIPS = 12  # so few go down faster one by one than as an array
TRIPS_AT_ONCE = 2**13  # few enough to stay in the cache
STRIDE = 4  # questions asked between two looks at which trips have ended
LARGE_TREE = 8000  # nodes


def find_leaves(tables: list[NodeTable], X: Array) -> Iterator[Array]:
    """For each tree, the line of its table at which each row ends."""
    together = max(1, TRIPS_AT_ONCE // len(X))
    for first in range(0, len(tables), together):
        group = tables[first : first + together]
        # `Routes` takes time for each node, which pays only with enough rows.
        n_nodes = sum(len(table.feature) for table in group)
        are_few = len(X) * len(group) <= FEW_TRIPS + n_nodes // 500
        if are_few or n_nodes / len(group) > LARGE_TREE + 8 * len(X):
            yield from (walk_all_down(table, X) for table in group)
        else:
            yield from Routes(group, X).leaves()


def walk_all_down(table: NodeTable, X: Array) -> Array:
    """Every row's leaf, from the table as it is."""
    rows, ends = np.arange(len(X)), np.zeros(len(X), dtype=np.intp)
    cells = X.ravel()
    while len(rows) > FEW_TRIPS:
        at, starts = ends.take(rows), rows * X.shape[1]
        for _ in range(STRIDE):
            values = cells.take(starts + table.feature.take(at))
            no = values > table.threshold.take(at)
            # Children follow their parents, and a leaf's are negative, so it keeps its rows.
            at = np.maximum(at, np.where(no, table.right.take(at), table.left.take(at)))
        ends[rows] = at
        rows = rows[table.feature.take(at) != LEAF]
    for row in rows.tolist():
        ends[row] = walk_down(table, X[row], ends.item(row))
    return ends


def walk_down(table: NodeTable, row: Array, node: int) -> int:
    """The leaf that one row reaches from this node."""
    feature_of, threshold_of = table.feature.item, table.threshold.item
    while (feature := feature_of(node)) != LEAF:
        side = table.right if row.item(feature) > threshold_of(node) else table.left
        node = side.item(node)
    return node


class Routes:
    """Trees laid out so that a question costs a few look-ups in flat arrays.

    Nodes are numbered on from one tree to the next. Node n has the places 2n,
    for yes, and 2n + 1, for no. A leaf leads back to itself, so a row that has
    arrived can wait there for the others.
    """

    def __init__(self, tables: list[NodeTable], X: Array) -> None:
        self.n_rows = len(X)
        self.cells = X.ravel(order="A")
        by_column = X.flags.f_contiguous
        self.row_step: int = 1 if by_column else X.shape[1]
        column_step = len(X) if by_column else 1
        sizes = np.array([len(table.feature) for table in tables])
        self.roots = sizes.cumsum() - sizes
        feature, threshold, left, right, depth = (
            np.concatenate([getattr(table, name) for table in tables])
            for name in ("feature", "threshold", "left", "right", "depth")
        )
        self.depth = int(depth.max())
        self.asks = feature != LEAF
        self.column = (feature * self.asks * column_step).repeat(2)
        self.threshold = threshold.repeat(2)
        self.onward = np.empty(2 * len(feature), dtype=np.intp)
        root, leaf = self.roots.repeat(sizes), (~self.asks).nonzero()[0]
        for side, child in enumerate((left + root, right + root)):
            child[leaf] = leaf
            self.onward[side::2] = 2 * child

    def leaves(self) -> Array:
        """Every row's leaf, one line a tree."""
        n_trees, n_rows = len(self.roots), self.n_rows
        at = (2 * self.roots).repeat(n_rows)
        starts = (np.arange(n_rows) * self.row_step)[None].repeat(n_trees, 0).ravel()
        n_blocks = max(1, len(at) // TRIPS_AT_ONCE)
        size = -(-len(at) // n_blocks)
        ends = [
            self.follow(at[low : low + size], starts[low : low + size])
            for low in range(0, len(at), size)
        ]
        nodes: Array = np.concatenate(ends).reshape(n_trees, n_rows)
        nodes -= self.roots[:, None]
        return nodes

    def follow(self, at: Array, starts: Array) -> Array:
        """The nodes where trips end, from their places and their rows' first cells."""
        trips, ends = np.arange(len(at)), np.empty_like(at)
        for depth in range(1, self.depth + 1):
            # Every index is in range, and "wrap" is NumPy's fastest mode.
            cell = self.column.take(at, mode="wrap")
            cell += starts
            values = self.cells.take(cell, mode="wrap")
            no = values > self.threshold.take(at, mode="wrap")
            at = self.onward.take(at + no, mode="wrap")
            if depth % STRIDE or depth + STRIDE // 2 > self.depth:
                continue
            nodes = at >> 1
            moving = self.asks.take(nodes, mode="wrap").nonzero()[0]
            if len(moving) < 0.8 * len(trips):
                ends[trips] = nodes
                trips, at, starts = trips[moving], at[moving], starts[moving]
            if len(trips) <= FEW_TRIPS:
                ends[trips] = list(map(self.finish, at.tolist(), starts.tolist()))
                return ends
        ends[trips] = at >> 1
        return ends

    def finish(self, at: int, start: int) -> int:
        """The node where one trip ends."""
        while self.asks.item(at >> 1):
            no = self.cells.item(start + self.column.item(at)) > self.threshold.item(at)
            at = self.onward.item(at + no)
        return at >> 1
