"""What a confusion matrix says, for any number of classes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import confusion_matrix


def score(truth: ArrayLike, predicted: ArrayLike) -> dict[str, Any]:
    """A class that is never predicted has no precision, which is recorded as None."""
    matrix = confusion_matrix(truth, predicted)
    found, actual, said = matrix.diagonal(), matrix.sum(axis=1), matrix.sum(axis=0)
    recall = found / actual
    return {
        "confusion": matrix.tolist(),
        "accuracy": float(found.sum() / matrix.sum()),
        "precision": [
            float(f / s) if s else None for f, s in zip(found, said, strict=True)
        ],
        "recall": recall.tolist(),
        "mean_recall": float(np.mean(recall)),
    }
