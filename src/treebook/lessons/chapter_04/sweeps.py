"""Chapter 4: how the number of trees and other hyperparameters change a forest."""

from typing import Any

from treebook.lessons.shared.forest_sizes import (
    SETTLED_FROM,
    SIZES,
    scores_by_size,
    sweep_summary,
)

results: dict[str, Any] = {}

# %% sample setup
from treebook.lessons.listings.split_loans import X_test, X_train, y_test, y_train

# %% sample sweep
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

base = {"min_samples_split": 10, "random_state": 101}


def sweep(model: RandomForestClassifier) -> pd.DataFrame:
    """Grow the forest in steps, and score it after each step."""
    scores = {}
    for size in range(5, 101, 5):
        model.set_params(n_estimators=size, warm_start=True)
        is_right = model.fit(X_train, y_train).predict(X_test) == y_test
        scores[size] = [is_right.mean(), is_right[y_test == 1].mean()]
    return pd.DataFrame(scores, index=["accuracy", "recall"]).T


deep = RandomForestClassifier(**base)
shallow = RandomForestClassifier(**base, max_depth=5)
runs = {"deep": sweep(deep), "max_depth=5": sweep(shallow)}

baseline = (y_test == 0).mean()
plt.axhline(baseline, color="grey", linestyle="--")
plt.text(1, baseline + 0.0005, "baseline")
plt.plot(runs["deep"]["accuracy"], "o-", color="C2", label="deep")
plt.plot(runs["max_depth=5"]["accuracy"], color="C4", label="max_depth=5")
plt.xlabel("Trees")
plt.ylabel("Test accuracy")
plt.legend()
plt.show()

# %% hidden
from sklearn.metrics import roc_auc_score

# The sweep with min_samples_split=2 is in the lesson `forest`, which has its trees.
changes: dict[str, dict[str, Any]] = {
    "entropy": {"criterion": "entropy"},
    "min_samples_split=20": {"min_samples_split": 20},
}
for name, change in changes.items():
    model = RandomForestClassifier(max(SIZES), **base | change).fit(X_train, y_train)
    runs[name] = scores_by_size(model, X_test, y_test)

fresh = RandomForestClassifier(SIZES[1], **base).fit(X_train, y_train)
deep_risk, shallow_risk = (m.predict_proba(X_test)[:, 1] for m in (deep, shallow))

results.update(
    sizes=runs["deep"].index.to_list(),
    trees_if_refitted=sum(SIZES),
    base={"min_samples_split": base["min_samples_split"]},
    runs=[sweep_summary(name, scores, y_test) for name, scores in runs.items()],
    settled_from=SETTLED_FROM,
    refit_agrees=fresh.score(X_test, y_test) == runs["deep"]["accuracy"][SIZES[1]],
    best_recall=max(scores["recall"].max() for scores in runs.values()),
    auc={
        "deep": roc_auc_score(y_test, deep_risk),
        "shallow": roc_auc_score(y_test, shallow_risk),
    },
    shallow_highest_risk=shallow_risk.max(),
)
