"""The one grower under every tree in the core."""

import numpy as np

from treebook.core.arrays import Array
from treebook.core.nodes import LEAF, NodeTable
from treebook.core.search import Rules, best_questions


def grow_tree(X: Array, y: Array, weights: Array, rules: Rules) -> NodeTable:
    criterion = rules.criterion
    order = np.flatnonzero(weights)
    room = 2 * len(order)
    width = len(criterion.answer(y[order], weights[order]))
    t = NodeTable(
        np.full(room, LEAF),
        np.zeros(room),
        np.full(room, LEAF),
        np.full(room, LEAF),
        np.zeros(room, int),
        np.zeros(room, int),
        np.zeros(room),
        np.zeros(room),
        np.zeros((room, width)),
    )
    count = 1
    stack = {len(order): [(0, order)]}
    while stack:
        n = max(stack)
        batch = stack.pop(n)
        nodes, rows = (
            np.array([b[0] for b in batch]),
            np.array([b[1] for b in batch]),
        )
        tallies = criterion.tally(y[rows], weights[rows])
        totals = tallies.sum(-1)
        t.n_rows[nodes], t.weight[nodes] = n, criterion.weight(totals)
        t.impurity[nodes] = criterion.impurity(totals)
        t.value[nodes] = criterion.answer(y[rows], weights[rows]).T
        go = (t.depth[nodes] < rules.max_depth) & (
            y[rows] != y[rows[:, :1]]
        ).any(1)
        if n < rules.min_samples_split or not go.any():
            continue
        nodes, rows = nodes[go], rows[go]
        features = np.tile(np.arange(X.shape[1]), (len(nodes), 1))
        if rules.max_features < X.shape[1]:
            features = rules.rng.permuted(features, axis=1)[
                :, : rules.max_features
            ]
        found = best_questions(
            X, rows, tallies[:, go], t.impurity[nodes], features, rules
        )
        for node, own, feature, threshold in zip(
            nodes, rows, *found, strict=True
        ):
            if feature != LEAF:
                t.feature[node], t.threshold[node] = feature, threshold
                t.left[node], t.right[node] = count, count + 1
                yes = X[own, feature] <= threshold
                for side in own[yes], own[~yes]:
                    t.depth[count] = t.depth[node] + 1
                    stack.setdefault(len(side), []).append((count, side))
                    count += 1
    return t.lines(slice(count))
