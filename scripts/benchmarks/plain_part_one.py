"""Part I as one plain script that fits every model anew. It prints the results as JSON."""

import json
import os

import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

loans = pd.read_csv(f"{os.environ['TREEBOOK_DATA']}/loan_data.csv")
X = pd.get_dummies(loans, columns=["purpose"], drop_first=True)
y = X.pop("not.fully.paid")
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, random_state=101
)


def matrix(model: DecisionTreeClassifier | RandomForestClassifier) -> list[int]:
    predicted = model.fit(X_train, y_train).predict(X_test)
    return [int(count) for count in confusion_matrix(y_test, predicted).ravel()]


found = {
    "one_tree": matrix(DecisionTreeClassifier(random_state=101)),
    "forest": matrix(RandomForestClassifier(600, random_state=101)),
}
# The sweeps follow
base = {"min_samples_split": 10, "random_state": 101}
changes: list[dict[str, int | str]] = [
    {},
    {"criterion": "entropy"},
    {"max_depth": 5},
    {"min_samples_split": 2},
    {"min_samples_split": 20},
]
sweeps = [
    [
        matrix(RandomForestClassifier(trees, **base | change))
        for trees in range(5, 101, 5)
    ]
    for change in changes
]
print(json.dumps(found | {"sweeps": sweeps}))
