"""The one split of the loans that the whole book uses."""

from sklearn.model_selection import train_test_split

from treebook.lessons.listings.encode_loans import X, y

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.30, random_state=101
)
