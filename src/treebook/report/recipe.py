"""The milestone in ordinary pandas and scikit-learn.

The report calls these functions and the student's notebook holds their source, so the two
cannot disagree. They use nothing of treebook, and no name outside this file.
"""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import recall_score
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

TEST_SHARE = 0.3
NEIGHBOURS = 5
MOST_CATEGORIES = 30
MOST_CATEGORY_FEATURES = 2_000
# KNN keeps, and each forest tree draws, at most this many training rows.
MOST_ROWS_A_MODEL = 20_000
SHUFFLED_ROWS = 4_000


def encode(rows: pd.DataFrame, train: pd.DataFrame) -> pd.DataFrame:
    """Turn rows into numbers, using only what the training rows show.

    Each new column is named by a pair: the column it came from, and the part.
    """
    # A table with very many text columns gets fewer categories in each.
    n_text = train.select_dtypes(exclude=["number", "datetime"]).shape[1]
    most = min(MOST_CATEGORIES, MOST_CATEGORY_FEATURES // max(n_text, 1))

    parts = {}
    for name in sorted(train.columns, key=str.casefold):
        new, seen = rows[name], train[name]
        if pd.api.types.is_numeric_dtype(seen):
            parts[name, ""] = new.fillna(seen.median())
        elif pd.api.types.is_datetime64_any_dtype(seen):
            new, seen = new.fillna(seen.median()).dt, seen.dt
            parts[name, "(year)"] = new.year + (new.dayofyear - 1) / 366
            parts[name, "(month)"] = new.month
            parts[name, "(weekday)"] = new.dayofweek + 1
            if seen.hour.nunique() > 1:
                parts[name, "(hour)"] = new.hour
        else:
            counts = seen.value_counts().sort_index()
            common = sorted(counts.nlargest(most).index)
            # Of two categories, one column tells which.
            for value in common[1:] if len(counts) == 2 else common:
                parts[name, f"= {value}"] = new == value
        if train[name].isna().any():
            parts[name, "is missing"] = rows[name].isna()
    return pd.DataFrame(parts, dtype="float32").fillna(0)


def split(X: pd.DataFrame, y: Any, seed: int) -> tuple[Any, Any, Any, Any]:
    """Split first, keeping each class's share, and only then encode."""
    train, test, y_train, y_test = train_test_split(
        X, y, test_size=TEST_SHARE, stratify=y, random_state=seed
    )
    return encode(train, train), encode(test, train), y_train, y_test


def fit_models(X: pd.DataFrame, y: Any, seed: int, trees: int) -> dict[str, Any]:
    """Fit the constant answer, a tree, a forest and scaled KNN."""
    draws = min(len(X), MOST_ROWS_A_MODEL)
    tree = DecisionTreeClassifier(random_state=seed)
    forest = RandomForestClassifier(trees, max_samples=draws, random_state=seed)
    knn = make_pipeline(StandardScaler(), KNeighborsClassifier(NEIGHBOURS))
    return {
        "baseline": DummyClassifier(strategy="most_frequent").fit(X, y),
        "tree": tree.fit(X, y),
        "forest": forest.fit(X, y),
        # The split shuffled the rows, so the first ones are a random sample.
        "knn": knn.fit(X[:draws], y[:draws]),
    }


def impurity_importance(forest: Any, X: pd.DataFrame) -> pd.Series:
    """Each original column's share of the forest's decrease in Gini."""
    with np.errstate(invalid="ignore"):  # no question may have helped at all
        shares = pd.Series(forest.feature_importances_, index=X.columns)
    return shares.groupby(level=0).sum().sort_values(ascending=False, kind="stable")


def shuffling_losses(
    model: Any, X: pd.DataFrame, y: Any, names: list[str], seed: int
) -> dict[str, float]:
    """How much mean recall the model loses when each column is shuffled."""
    # A small test set is repeated, which averages over several shuffles.
    picked = np.resize(np.arange(len(X)), SHUFFLED_ROWS)
    rows, truth = X.to_numpy()[picked], np.asarray(y)[picked]
    order = np.random.default_rng(seed).permutation(SHUFFLED_ROWS)

    def mean_recall(table: Any) -> Any:
        predicted = model.predict(table)
        return recall_score(truth, predicted, labels=np.unique(truth), average="macro")

    before, losses = mean_recall(rows), {}
    for name in names:
        in_column = X.columns.get_level_values(0) == name
        losses[name] = before - mean_recall(np.where(in_column, rows[order], rows))
    return losses
