"""The one grower under every tree in the core."""

from collections import defaultdict
from typing import Any

import numpy as np

from treebook.core.arrays import Array
from treebook.core.nodes import NodeTable, blank_table
from treebook.core.ranks import RankedTable
from treebook.core.search import Batch, Rules, best_questions, place_thresholds


class Grower:
    """Grows a tree from a stack of waiting nodes, with no recursion.

    The stack keeps the largest nodes on top, and nodes of one size leave it
    together. Each node owns a stretch of `rows`, from its `start`.
    """

    def __init__(self, X: RankedTable, y: Array, weights: Array, rules: Rules):
        self.X, self.y, self.weights, self.rules = X, y, weights, rules
        self.rows = np.flatnonzero(weights)  # a row of weight 0 plays no part
        room = 2 * len(self.rows)  # enough for a leaf for every row
        self.table = blank_table(room, rules.criterion.n_outputs)
        self.start = np.zeros(room, dtype=int)
        self.stack = defaultdict(list, {len(self.rows): [0]})
        self.n_nodes = 1

    def grow(self) -> NodeTable:
        """Take nodes off the stack, split them, and push their children."""
        while self.stack:
            batch = self.pop()
            self.describe(batch)
            batch = batch.only(self.may_split(batch))
            if len(batch.nodes):
                impurity = self.table.impurity[batch.nodes]
                found, feature, yes = best_questions(
                    self.X, batch, impurity, self.rules
                )
                self.divide(batch.only(found), feature[found], yes[found])
        return self.table.lines(slice(self.n_nodes))

    def pop(self) -> Batch:
        """All the waiting nodes of the largest size."""
        size = max(self.stack)
        nodes = np.array(self.stack.pop(size))
        rows = self.rows[self.start[nodes, None] + np.arange(size)]
        return Batch(nodes, rows, self.y[rows], self.weights[rows])

    def describe(self, batch: Batch) -> None:
        """Write down each node's size, impurity and answer."""
        table, criterion, nodes = self.table, self.rules.criterion, batch.nodes
        size = batch.rows.shape[1]
        group = np.arange(len(nodes))[:, None].repeat(size, axis=1)
        totals = criterion.totals(batch.y, batch.weights, group, len(nodes))
        table.n_rows[nodes] = size
        table.weight[nodes] = criterion.weight(totals)
        table.impurity[nodes] = criterion.impurity(totals)
        table.value[nodes] = criterion.answer(totals, batch.y).T

    def may_split(self, batch: Batch) -> Any:
        """Which nodes are mixed, shallow enough and large enough."""
        mixed = (batch.y != batch.y[:, :1]).any(axis=1)
        shallow = self.table.depth[batch.nodes] < self.rules.max_depth
        large = batch.rows.shape[1] >= self.rules.min_samples_split
        return mixed & shallow & large

    def divide(self, batch: Batch, feature: Array, yes: Array) -> None:
        """Give each node its question and its two children."""
        table, nodes, size = self.table, batch.nodes, batch.rows.shape[1]
        values = self.X.values[batch.rows, feature[:, None]]
        table.feature[nodes] = feature
        table.threshold[nodes] = place_thresholds(
            values, yes, batch.weights, self.rules
        )
        # Within each node's stretch, the yes rows move to the front.
        start, n_yes = self.start[nodes], yes.sum(axis=1)
        order = (~yes).argsort(axis=1, kind="stable")
        slots = start[:, None] + np.arange(size)
        self.rows[slots] = self.rows[start[:, None] + order]
        depth = table.depth[nodes] + 1
        table.left[nodes] = self.push(start, n_yes, depth)
        table.right[nodes] = self.push(start + n_yes, size - n_yes, depth)

    def push(self, start: Array, size: Array, depth: Array) -> range:
        """Put new nodes on the stack, and return their numbers."""
        first, self.n_nodes = self.n_nodes, self.n_nodes + len(start)
        self.start[first : self.n_nodes] = start
        self.table.depth[first : self.n_nodes] = depth
        for node, n_rows in enumerate(size.tolist(), first):
            self.stack[n_rows].append(node)
        return range(first, self.n_nodes)
