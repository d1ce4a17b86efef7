"""Chapter 7: the search for the complexity parameter, on the loans."""

from treebook.lessons.shared.estimates import paired

# %% sample loans
import numpy as np

from treebook.lessons.listings.loan_columns import loans
from treebook.lessons.listings.split_rows import split_rows

numbers = [name for name in loans if name not in ("purpose", "not.fully.paid")]
loan_rows, _ = split_rows(len(loans["fico"]))
X_loans = np.column_stack([loans[n][loan_rows] for n in numbers]).astype(float)
y_loans = loans["not.fully.paid"][loan_rows].astype(int)

# %% sample search
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

splitter = StratifiedKFold(n_splits=5, shuffle=True, random_state=101)
loan_search = GridSearchCV(
    DecisionTreeClassifier(random_state=0),
    {"ccp_alpha": [0.01, 0.001, 0.0005, 0]},
    cv=splitter,
).fit(X_loans, y_loans)
print(loan_search.cv_results_["mean_test_score"].round(3))
print(loan_search.best_params_, loan_search.best_estimator_.get_n_leaves(), "leaf")

# %% hidden
scores = np.array(
    [loan_search.cv_results_[f"split{n}_test_score"] for n in range(splitter.n_splits)]
)
results = {
    "alpha": loan_search.best_params_["ccp_alpha"],
    "leaves": loan_search.best_estimator_.get_n_leaves(),
    "best": loan_search.best_score_,
    "unpruned": scores[:, -1].mean(),
    "gain": paired(scores[:, loan_search.best_index_], scores[:, -1]),
    "baseline": 1 - y_loans.mean(),
}
