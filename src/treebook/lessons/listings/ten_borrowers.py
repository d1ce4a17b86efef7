"""The ten real borrowers that run through the book."""

from treebook.lessons.listings.load_loans import df

rows = [8443, 1259, 380, 1794, 520, 1183, 2472, 142, 7764, 2217]
ten = df.loc[rows, ["fico", "int.rate", "not.fully.paid"]]
ten.index = [f"B{number}" for number in range(1, len(ten) + 1)]
X_ten = ten[["fico", "int.rate"]]
y_ten = ten["not.fully.paid"]
