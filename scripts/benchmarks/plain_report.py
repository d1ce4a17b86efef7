"""The models of `treebook report` on the loans, as one plain script. It prints their accuracies."""

import json
import sys

import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

file, target = sys.argv[1:]
# The report orders its features by name, and the order decides between tied questions.
X = pd.get_dummies(pd.read_csv(file)).sort_index(axis=1).astype("float32")
y = X.pop(target)

accuracies: dict[str, list[float]] = {}
for seed in range(101, 106):
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.3, stratify=y, random_state=seed
    )
    models = {
        "baseline": DummyClassifier(strategy="most_frequent"),
        "tree": DecisionTreeClassifier(random_state=seed),
        "forest": RandomForestClassifier(random_state=seed),
        "knn": make_pipeline(StandardScaler(), KNeighborsClassifier()),
    }
    for name, model in models.items():
        accuracy = model.fit(X_train, y_train).score(X_test, y_test)
        accuracies.setdefault(name, []).append(accuracy)
print(json.dumps(accuracies))
