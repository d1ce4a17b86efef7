"""Chapter 4: the large forest on the loans. No other lesson fits it."""

from typing import Any

import numpy as np

from treebook.lessons.shared.forest_sizes import scores_by_size, sweep_summary
from treebook.lessons.shared.outcomes import constant_scores, scores_of

results: dict[str, Any] = {}

# %% sample setup
from treebook.lessons.listings.split_loans import X_test, X_train, y_test, y_train

# %% sample fit
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import classification_report, confusion_matrix

forest = RandomForestClassifier(n_estimators=600, random_state=101, n_jobs=-1)
forest.fit(X_train, y_train)
forest_predictions = forest.predict(X_test)

names = ["paid", "not paid"]
print(confusion_matrix(y_test, forest_predictions))
print(classification_report(y_test, forest_predictions, target_names=names))

# %% sample votes
import matplotlib.pyplot as plt

# Every leaf is pure, so a probability is a share of the votes.
votes = (forest.predict_proba(X_test)[:, 1] * forest.n_estimators).round()

bins = range(0, 601, 15)
for label, name, colour in [(0, "paid", "C0"), (1, "not paid", "C1")]:
    group = votes[y_test == label]
    plt.hist(group, bins, histtype="stepfilled", alpha=0.35, color=colour, label=name)
    plt.hist(group, bins, histtype="step", color=colour)
half = forest.n_estimators / 2
plt.axvline(half, color="grey", linestyle="--")
plt.text(half + 8, 260, "half of the trees")
plt.xlabel('Votes for "not paid"')
plt.ylabel("Test borrowers")
plt.legend()
plt.show()

print("Most votes for one borrower:", int(votes.max()))

# %% hidden
distinct = np.array(
    [np.count_nonzero(np.bincount(d)) for d in forest.estimators_samples_]
)
truth, majority = y_test.to_numpy(), forest.n_estimators // 2
trio = np.array([member.predict(X_test.to_numpy()) for member in forest[:3]])
wrong = trio != truth
first_features = [X_train.columns[member.tree_.feature[0]] for member in forest[:3]]
scores, baseline = scores_of(y_test, forest_predictions), constant_scores(y_test)
first_trees = scores_by_size(forest, X_test, y_test)

results.update(
    n_trees=forest.n_estimators,
    offered=forest[0].max_features_,
    leaves_are_pure=all(
        member.tree_.impurity[member.tree_.children_left < 0].max() == 0
        for member in forest
    ),
    distinct={
        "fewest": distinct.min(),
        "most": distinct.max(),
        "mean": distinct.mean(),
        "share": distinct.mean() / len(X_train),
    },
    scores=scores,
    baseline=baseline,
    over_baseline=scores["right"] - baseline["right"],
    sweep=sweep_summary(
        f"min_samples_split={forest.min_samples_split}", first_trees, y_test
    ),
    half=majority,
    most_votes=int(votes.max()),
    mean_votes={"paid": votes[truth == 0].mean(), "not_paid": votes[truth == 1].mean()},
    top_tenth_not_paid=truth[votes >= np.quantile(votes, 0.9)].mean(),
    trio={
        "trees": [
            {"name": name, "first": first, "wrong": mistakes.sum()}
            for name, first, mistakes in zip("ABC", first_features, wrong, strict=True)
        ],
        "first_features": len(set(first_features)),
        "fewest_wrong": wrong.sum(axis=1).min(),
        "most_wrong": wrong.sum(axis=1).max(),
        "all_wrong": wrong.all(axis=0).sum(),
        "vote_wrong": (wrong.mean(axis=0) > 0.5).sum(),
    },
)

# %% sample copies
copies = RandomForestClassifier(
    n_estimators=3, bootstrap=False, max_features=None, random_state=101
)
copies_wrong = (copies.fit(X_train, y_train).predict(X_test) != y_test).sum()
print("Test rows wrong:", copies_wrong)

# %% hidden
results["copies"] = {"trees": copies.n_estimators, "wrong": copies_wrong}
