"""What every model shares: knowing its columns, predicting and scoring."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treebook.core.arrays import Array
from treebook.core.checks import (
    check_column,
    check_features,
    check_targets,
    column_names,
)
from treebook.core.ranks import RankedTable


class Model:
    """Remembers the training columns, and holds new rows to them."""

    n_features_in_: int
    feature_names_in_: list[Any] | None

    def remember_columns(self, X: Any) -> None:
        """The last step of `fit`."""
        self.feature_names_in_ = column_names(X)
        self.n_features_in_ = np.shape(X)[1]

    def check_fitted(self) -> None:
        if not hasattr(self, "n_features_in_"):
            name = type(self).__name__
            raise ValueError(f"This {name} is not fitted yet. Call fit(X, y).")

    def check_new_rows(self, X: Any) -> Array:
        """The first step of every prediction."""
        self.check_fitted()
        table = X.values if isinstance(X, RankedTable) else check_features(X)
        if table.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {table.shape[1]} columns, but the model was fitted "
                f"on {self.n_features_in_}."
            )
        names, known = column_names(X), self.feature_names_in_
        if names and known and names != known:
            raise ValueError(
                f"X has the columns {names}, but the model was fitted on "
                f"{known}, in that order."
            )
        return table


class Classifier(Model):
    """A model that gives each class a probability."""

    classes_: Array

    def predict_proba(self, X: ArrayLike) -> Array:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> Array:
        """Each row's likeliest class. A tie goes to the first class."""
        return self.likeliest(self.predict_proba(X))

    def likeliest(self, probabilities: Array) -> Array:
        return np.asarray(self.classes_[probabilities.argmax(axis=1)])

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Accuracy: the share of rows that are predicted right."""
        predicted = self.predict(X)
        return float(np.mean(predicted == check_column("y", y, len(predicted))))


def r_squared(y: ArrayLike, predicted: Array) -> float:
    """The share of the squared error about the mean that is removed."""
    y = check_targets(y, len(predicted))
    error = np.mean((y - predicted) ** 2)
    if y.min() == y.max():
        return float(np.allclose(y, predicted, rtol=1e-12, atol=0))
    return float(1 - error / y.var())
