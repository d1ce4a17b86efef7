"""The eight real borrowers of the practice."""

from treebook.lessons.listings.load_loans import df

rows = [7864, 2796, 8798, 1161, 3222, 4622, 299, 46]
eight = df.loc[rows, ["fico", "int.rate", "not.fully.paid"]]
eight.index = [f"P{number}" for number in range(1, len(eight) + 1)]
X_eight = eight[["fico", "int.rate"]]
y_eight = eight["not.fully.paid"]
