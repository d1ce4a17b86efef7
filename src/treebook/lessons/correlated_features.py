"""Chapter 13: copies of a feature hide it from permutation importance."""

from typing import Any

from treebook.lessons.shared.spread import spread

results: dict[str, Any] = {}

# %% sample setup
from treebook.lessons.listings.split_loans import X_train, y_train
from treebook.lessons.listings.loan_folds import folds

# %% sample copies
import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

original = "inq.last.6mths"
copies = ["copy 1", "copy 2", "copy 3"]
copied = X_train.assign(**dict.fromkeys(copies, X_train[original]))
groups = {"nothing": [], "alone": [original], "all": [original, *copies]}

rng = np.random.default_rng(101)
records = []
for fold, (fit_on, held_out) in enumerate(folds):
    model = RandomForestClassifier(n_estimators=100, random_state=101)
    model.fit(copied.iloc[fit_on], y_train.iloc[fit_on])
    for _ in range(3):
        order = rng.permutation(held_out)
        for group, columns in groups.items():
            mixed = copied.iloc[held_out].copy()
            mixed[columns] = copied.iloc[order][columns].to_numpy()
            risks = model.predict_proba(mixed)[:, 1]
            auc = roc_auc_score(y_train.iloc[held_out], risks)
            records.append({"fold": fold, "shuffled": group, "auc": auc})

table = pd.DataFrame(records).pivot_table("auc", "fold", "shuffled")
lost = table[["alone", "all"]].rsub(table["nothing"], axis=0)
print(lost.agg(["mean", "std"]).round(3))

# %% hidden
results.update(
    feature=original,
    copies=len(copies),
    alone=spread(lost["alone"]),
    together=spread(lost["all"]),
)
