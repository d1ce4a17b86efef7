"""Chapter 7: pruning in code, and choosing how far to prune by cross-validation."""

from itertools import combinations
from typing import Any

from treebook.lessons.plain.fast import fast_split
from treebook.lessons.shared.estimates import estimate, paired
from treebook.lessons.shared.plain_trees import visits
from treebook.shapes import plots

results: dict[str, Any] = {}

# %% sample setup
from treebook.lessons.listings.ten_arrays import X, names, y
from treebook.lessons.plain.tree import accuracy, gini, grow, predict, show

full = grow(X, y)

# %% sample leaves
from treebook.lessons.plain.pruning import leaves, as_leaf

print(len(leaves(full)), "leaves")

# %% sample limits
from functools import partial

from treebook.lessons.plain.rules import large_node_split, large_leaf_split

limited = [
    grow(X, y, max_depth=2),
    grow(X, y, split=partial(large_node_split, size=5)),
    grow(X, y, split=partial(large_leaf_split, size=3)),
]
for tree in limited:
    print(len(leaves(tree)), "leaves, accuracy", accuracy(tree, X, y))

# %% sample cost
from treebook.lessons.plain.pruning import cost, effective_alpha

node = full["right"]
print(f"As a leaf:   {cost(as_leaf(node), len(y)):.4f}")
print(f"As a branch: {cost(node, len(y)):.4f}")
print(f"Effective alpha: {effective_alpha(node, len(y)):.4f}")

# %% sample prune
from treebook.lessons.plain.pruning import prune

show(prune(full, 0.1, len(y)), names)

# %% sample path
from treebook.lessons.plain.pruning import pruning_path

for alpha, tree in pruning_path(full):
    print(f"{alpha:.4f}  leaves {len(leaves(tree))}  cost {cost(tree, len(y)):.4f}")

# %% sample library
from sklearn.tree import DecisionTreeClassifier

path = DecisionTreeClassifier(random_state=0).cost_complexity_pruning_path(X, y)
print("Alphas:", path.ccp_alphas.round(4))
print("Costs: ", path.impurities.round(4))

library = DecisionTreeClassifier(ccp_alpha=0.1, random_state=0).fit(X, y)
print("Leaves:", library.get_n_leaves())

# %% sample titanic
from treebook.lessons.listings.titanic_arrays import X_test, X_train, y_test, y_train

# %% sample make_folds
from treebook.lessons.plain.validation import make_folds

for fit, held in make_folds(10):
    print("Fit on", fit, "and score", held)

# %% sample folds
import numpy as np

from treebook.lessons.listings.stratified_folds import stratified_folds

folds = stratified_folds(y_train)

# %% sample cross_validate
from treebook.lessons.plain.validation import cross_validate

unlimited = cross_validate(grow, X_train, y_train, folds)
print(unlimited.round(3))

# %% sample standard_error
from treebook.lessons.plain.validation import standard_error

print(f"{unlimited.mean():.3f} ± {standard_error(unlimited):.3f}")

# %% sample paired
leaf_size = 100
learn = partial(grow, split=partial(large_leaf_split, size=leaf_size))
large_leaves = cross_validate(learn, X_train, y_train, folds)

differences = large_leaves - unlimited
print(differences.round(3))
print(f"{differences.mean():.3f} ± {standard_error(differences):.3f}")

# %% sample depths
from typing import Any

from treebook.lessons.plain.pruning import limit_depth


def validate(trees: list[Any]) -> np.ndarray:
    """Score each fold's tree on the rows that it did not see."""
    scores = []
    for tree, (_, held) in zip(trees, folds, strict=True):
        scores.append(accuracy(tree, X_train[held], y_train[held]))
    return np.array(scores)


full_trees = [grow(X_train[fit], y_train[fit]) for fit, _ in folds]

by_depth = {}
for depth in range(1, 16):
    by_depth[depth] = validate([limit_depth(t, depth) for t in full_trees])

best_depth = max(by_depth, key=lambda depth: by_depth[depth].mean())
print("Best depth:", best_depth)

# %% sample alphas
by_alpha = {}
for alpha in [0.2, 0.1, 0.02, 0.01, 0.005, 0.003, 0.002, 0.001, 0]:
    by_alpha[alpha] = validate([prune(t, alpha, len(t["y"])) for t in full_trees])

# The alphas run downwards, so a tie goes to the smaller tree.
best_alpha = max(by_alpha, key=lambda alpha: by_alpha[alpha].mean())
print("Best alpha:", best_alpha)

# %% sample grid_search
from sklearn.model_selection import GridSearchCV, StratifiedKFold

splitter = StratifiedKFold(n_splits=5, shuffle=True, random_state=101)
search = GridSearchCV(
    DecisionTreeClassifier(random_state=0),
    {"ccp_alpha": list(by_alpha)},
    cv=splitter,
)
search.fit(X_train, y_train)
print(search.best_params_, search.best_estimator_.get_n_leaves(), "leaves")

# %% sample final
grown = grow(X_train, y_train)
chosen = prune(grown, best_alpha, len(y_train))

for name, tree in [("Unpruned", grown), ("Pruned", chosen)]:
    score = accuracy(tree, X_test, y_test)
    print(f"{name}: {len(leaves(tree))} leaves, test accuracy {score:.3f}")

# %% sample leaf_sizes
by_size = {}
for size in [1, 5, 20, 100]:
    learn = partial(grow, split=partial(large_leaf_split, size=size))
    by_size[size] = scores = cross_validate(learn, X_train, y_train, folds)
    print(f"{size:>3}: {scores.mean():.3f} ± {standard_error(scores):.3f}")

# %% hidden
ours = [(alpha, cost(tree, len(y))) for alpha, tree in pruning_path(full)]
results.update(
    limits=[{"leaves": len(leaves(t)), "score": accuracy(t, X, y)} for t in limited],
    coded_alphas=[alpha for alpha, _ in ours],
    library={
        "agrees": np.allclose(np.c_[path.ccp_alphas, path.impurities], ours),
        "alpha": library.ccp_alpha,
        "leaves": library.get_n_leaves(),
        "best_alpha": search.best_params_["ccp_alpha"],
    },
)


def training_score(trees: list[Any]) -> float:
    pairs = zip(trees, folds, strict=True)
    return float(
        np.mean([accuracy(t, X_train[fit], y_train[fit]) for t, (fit, _) in pairs])
    )


rounds = np.arange(1, len(folds) + 1)
round_names = [f"Round {number}" for number in rounds]
sizes = np.array([len(held) for _, held in folds])
before, after = sizes.cumsum() - sizes, sizes.sum() - sizes.cumsum()
results.update(
    n_folds=len(folds),
    rows=len(y_train),
    test_rows=len(y_test),
    baseline=1 - y_train.mean(),
    fold_plot=plots.plot(
        plots.bars(round_names, before, colour="violet", label="fit", stacked=True),
        plots.bars(round_names, sizes, colour="gold", label="held out", stacked=True),
        plots.bars(round_names, after, colour="violet", stacked=True),
        plots.bars(
            round_names,
            np.full(len(folds), len(y_test)),
            colour="muted",
            label="test rows, not used",
            stacked=True,
        ),
        x="Passengers, in order of their fold",
        height="short",
    ),
    unlimited={
        "training": training_score(full_trees),
        "validation": estimate(unlimited),
        "deviation": unlimited.std(ddof=1),
        "lowest": unlimited.min(),
        "highest": unlimited.max(),
    },
    large={
        "size": leaf_size,
        "validation": estimate(large_leaves),
        "gain": paired(large_leaves, unlimited),
        "correlation": np.corrcoef(large_leaves, unlimited)[0, 1],
        "folds": [
            {"unlimited": low, "large": high, "difference": high - low}
            for low, high in zip(unlimited, large_leaves, strict=True)
        ],
        "plot": plots.plot(
            plots.segments(rounds, unlimited, rounds, large_leaves),
            plots.line(rounds, large_leaves, label="large leaves", markers=True),
            plots.line(rounds, unlimited, label="no limit", markers=True),
            x=plots.axis("Fold", ticks=rounds),
            y="Validation accuracy",
        ),
    },
)

depths = list(by_depth)
training = [training_score([limit_depth(t, d) for t in full_trees]) for d in depths]
validation = np.array([scores.mean() for scores in by_depth.values()])
error = np.array([standard_error(scores) for scores in by_depth.values()])
results.update(
    depths=[
        {"depth": depth, "training": score, "validation": estimate(by_depth[depth])}
        for depth, score in zip(depths, training, strict=True)
    ],
    training_rises=training == sorted(training),
    best_depth={
        "depth": best_depth,
        "validation": estimate(by_depth[best_depth]),
        "over_deepest": paired(by_depth[best_depth], by_depth[depths[-1]]),
    },
    depth_plot=plots.plot(
        plots.band(depths, validation - error, validation + error, colour="green"),
        plots.line(depths, training, label="training", markers=True),
        plots.line(depths, validation, label="validation", markers=True),
        plots.rule(y=results["baseline"], label="baseline"),
        plots.star(best_depth, validation.max(), "best"),
        x="Depth limit",
        y="Accuracy",
    ),
    alphas=[
        {
            "alpha": alpha,
            "leaves": len(leaves(prune(grown, alpha, len(y_train)))),
            "validation": estimate(scores),
            "gain": paired(scores, unlimited),
        }
        for alpha, scores in reversed(by_alpha.items())
        if alpha
    ],
    best_alpha={
        "alpha": best_alpha,
        "validation": estimate(by_alpha[best_alpha]),
        "gain": paired(by_alpha[best_alpha], unlimited),
        "over_best_depth": paired(by_alpha[best_alpha], by_depth[best_depth]),
    },
)


def on_test_rows(tree: Any) -> dict[str, Any]:
    ends = [len(turns) for turns, n, _ in visits(tree, X_train) if "feature" not in n]
    return {
        "leaves": len(ends),
        "depth": max(ends),
        "shallowest": min(ends),
        "test": accuracy(tree, X_test, y_test),
        "right": (predict(tree, X_test) == y_test).sum(),
    }


def disagreement(trees: list[Any]) -> float:
    """How often two of the trees differ about a test passenger."""
    answers = [predict(tree, X_test) for tree in trees]
    return float(np.mean([a != b for a, b in combinations(answers, 2)]))


REPEATS, DROPPED = 10, 30
rng = np.random.default_rng(0)
regrown = [
    grow(X_train[kept], y_train[kept], split=fast_split)
    for kept in (rng.permutation(len(y_train))[DROPPED:] for _ in range(REPEATS))
]
best_size, next_size = sorted(by_size, key=lambda size: -by_size[size].mean())[:2]
results.update(
    grown=on_test_rows(grown),
    chosen=on_test_rows(chosen),
    variance={
        "repeats": REPEATS,
        "dropped": DROPPED,
        "grown": disagreement(regrown),
        "chosen": disagreement([prune(t, best_alpha, len(t["y"])) for t in regrown]),
    },
    leaf_sizes={
        "tried": list(by_size),
        "best": best_size,
        "next": next_size,
        "over_next": paired(by_size[best_size], by_size[next_size]),
        "over_unlimited": paired(by_size[best_size], unlimited),
    },
)
