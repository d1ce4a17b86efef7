"""The five folds of the training rows on which Part III makes its choices."""

from sklearn.model_selection import StratifiedKFold

from treebook.lessons.listings.split_loans import X_train, y_train

# Each fold is a pair: the positions to fit on, and those held out.
splitter = StratifiedKFold(n_splits=5, shuffle=True, random_state=101)
folds = list(splitter.split(X_train, y_train))
