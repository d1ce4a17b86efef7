"""Ways in which the answer can reach a model that should have had to work it out."""

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from treebook.report.recipe import MOST_ROWS_A_MODEL, encode

# The mean recall of one column alone: enough to give the target away, and enough to ask.
GIVES_AWAY = 0.97
SUSPICIOUS = 0.9
LEAVES_A_CLASS = 8


def recall_alone(train: pd.Series, test: pd.Series, y: pd.Series) -> float:
    """The mean recall of a rule on this column alone, on training or test rows: the lower."""
    train, test = train[:MOST_ROWS_A_MODEL], test[:MOST_ROWS_A_MODEL]
    y_train = y[train.index]
    if pd.api.types.is_string_dtype(train.dtype):
        train, test = train.fillna(""), test.fillna("")
        shares = train.groupby(y_train).value_counts(normalize=True)
        likeliest = shares.unstack(fill_value=0).idxmax()
        answers = [
            rows.map(likeliest).fillna(y_train.iloc[0]) for rows in (train, test)
        ]
    else:
        X = [
            encode(rows.to_frame(), train.to_frame()).to_numpy()
            for rows in (train, test)
        ]
        tree = DecisionTreeClassifier(
            max_leaf_nodes=LEAVES_A_CLASS * y.nunique(),
            class_weight="balanced",
            random_state=0,
        ).fit(X[0], y_train)
        answers = [tree.predict(rows) for rows in X]
    return min(
        float((y[rows.index] == answer).groupby(y[rows.index]).mean().mean())
        for rows, answer in zip((train, test), answers, strict=True)
    )


def count_copies(table: pd.DataFrame, train: pd.Index, test: pd.Index) -> int:
    """How many test rows are the same, in every column, as some training row."""
    rows = pd.util.hash_pandas_object(table, index=False)
    return int(np.count_nonzero(rows[test].isin(rows[train])))
