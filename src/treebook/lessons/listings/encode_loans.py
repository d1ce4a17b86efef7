"""Turn the loans' one text column into numbers."""

import pandas as pd

from treebook.lessons.listings.load_loans import df

encoded = pd.get_dummies(df, columns=["purpose"], drop_first=True)
X = encoded.drop(columns="not.fully.paid")
y = encoded["not.fully.paid"]
