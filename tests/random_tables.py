"""Seeded tables for comparing the core with scikit-learn, which works in float32."""

import numpy as np


def random_table(seed, rows=80, features=4, classes=2, levels=None):
    """Features, labels and weights. `levels` makes values repeat, and so makes ties."""
    rng = np.random.default_rng(seed)
    if levels:
        X = rng.integers(levels, size=(rows, features)).astype(float)
    else:
        X = np.column_stack([rng.permutation(rows) / 8 - 3 for _ in range(features)])
    signal = (X[:, 0] + X[:, -1]) / X.std() + rng.normal(size=rows)
    y = np.argsort(np.argsort(signal)) * classes // rows
    # These weights add up exactly. With others, the library splits pure nodes too.
    return X, y, rng.integers(2**18, 3 * 2**20, rows) / 2**20


def random_targets(seed, **sizes):
    """The same, with numbers to predict."""
    X, y, weights = random_table(seed, **sizes)
    return X, y + np.random.default_rng(seed).normal(size=len(y)), weights


def off_thresholds(X):
    """New rows near those of X, which lie on no midpoint."""
    return np.random.default_rng(0).permuted(X, axis=0) + 1 / 64
