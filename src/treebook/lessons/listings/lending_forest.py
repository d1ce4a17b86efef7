"""The forest behind the lending rule, not yet fitted."""

from sklearn.ensemble import RandomForestClassifier

forest = RandomForestClassifier(
    n_estimators=100,
    min_samples_leaf=20,
    random_state=101,
)
