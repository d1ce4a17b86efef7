"""Chapter 2: load, explore, encode and split the Lending Club loans."""

from typing import Any

from treebook.shapes import plots

results: dict[str, Any] = {}

# %% sample load
from treebook.lessons.listings.load_loans import df

print("Rows and columns:", df.shape)
print("Missing values:", df.isna().sum().sum())

# %% sample first_row
print(df.loc[0])

# %% sample counts
print(df["credit.policy"].value_counts())
print(df["not.fully.paid"].value_counts())

# %% hidden
defaulted = df["not.fully.paid"] == 1
meets = df["credit.policy"] == 1
results.update(
    rows=len(df),
    columns=list(df.columns),
    text_columns=list(df.select_dtypes(exclude="number").columns),
    missing=df.isna().sum().sum(),
    policy={"met": meets.sum(), "not_met": (~meets).sum()},
    paid=(~defaulted).sum(),
    not_paid=defaulted.sum(),
    share_paid=(~defaulted).mean(),
)

# %% sample scores
import matplotlib.pyplot as plt

bins, cut_off = range(610, 840, 10), 660
for policy, name, colour in [(1, "policy met", "C4"), (0, "not met", "C5")]:
    fico = df.loc[df["credit.policy"] == policy, "fico"]
    plt.hist(fico, bins, histtype="stepfilled", alpha=0.35, color=colour, label=name)
    plt.hist(fico, bins, histtype="step", color=colour)
plt.axvline(cut_off, color="grey", linestyle="--")
plt.text(cut_off - 3, 830, str(cut_off), ha="right")
plt.xlabel("Credit score")
plt.ylabel("Loans")
plt.legend()
plt.show()

print(df.loc[df["fico"] < cut_off, "credit.policy"].value_counts())

# %% hidden
is_low = df["fico"] < cut_off
results.update(
    low={
        "cut_off": cut_off,
        "met": (is_low & meets).sum(),
        "not_met": (is_low & ~meets).sum(),
    },
)

# %% sample purposes
import pandas as pd

by_purpose = pd.crosstab(df["purpose"], df["not.fully.paid"])
by_purpose.columns = ["paid", "not paid"]
order = df["purpose"].value_counts(ascending=True).index
by_purpose.loc[order].plot.barh(stacked=True, width=0.7, xlabel="Loans", ylabel="")
plt.show()

print(df.groupby("purpose")["not.fully.paid"].mean().round(3))

# %% hidden
sizes = by_purpose.sum(axis=1).sort_values(ascending=False)
ordered = by_purpose.loc[sizes.index]
risk = ordered["not paid"] / sizes
labels = sizes.index.str.replace("_", " ")


def purpose(name: str) -> dict[str, Any]:
    return {
        "name": name.replace("_", " "),
        "loans": sizes[name],
        "not_paid": ordered["not paid"][name],
        "share": risk[name],
    }


results.update(
    purposes=len(sizes),
    commonest=purpose(sizes.idxmax()),
    riskiest=purpose(risk.idxmax()),
    safest=purpose(risk.idxmin()),
    risk_plot=plots.plot(
        plots.bars(labels, risk, colour="not_paid", places=1),
        x=plots.axis("Share not paid", percent=True),
    ),
)

# %% sample score_and_rate
cells = [bins, [percent / 100 for percent in range(6, 23)]]
fig, axes = plt.subplots(1, 2, figsize=(9, 4.6), layout="constrained")
for label, (name, colours) in enumerate([("Paid", "Blues"), ("Not paid", "Oranges")]):
    group, ax = df[df["not.fully.paid"] == label], axes[label]
    *_, shades = ax.hist2d(
        group["fico"], group["int.rate"], cells, cmap=colours, norm="log", vmin=0.5
    )
    ax.set(title=name, xlabel="Credit score", ylabel="Interest rate")
    fig.colorbar(shades, label="Loans in a cell", location="bottom", format="%g")
plt.show()

print(df.groupby("not.fully.paid")[["fico", "int.rate"]].mean().round(3))


# %% hidden
def means(part: Any) -> dict[str, float]:
    return {"fico": part["fico"].mean(), "rate": part["int.rate"].mean()}


typical = df["fico"].between(*df["fico"][~defaulted].quantile([0.05, 0.95]))
results.update(
    correlation=df["fico"].corr(df["int.rate"]),
    means={"paid": means(df[~defaulted]), "not_paid": means(df[defaulted])},
    overlap=typical[defaulted].mean(),
)

# %% sample text_fails raises ValueError
from sklearn.tree import DecisionTreeClassifier

DecisionTreeClassifier().fit(df[["purpose", "fico"]], df["not.fully.paid"])

# %% sample encode
from treebook.lessons.listings.encode_loans import X, encoded, y

print(encoded.shape, X.shape)
print(*X.filter(like="purpose").columns, sep="\n")

# %% hidden
dummies = X.filter(like="purpose")
(dropped,) = df["purpose"][~dummies.any(axis=1)].unique()
results.update(
    encoded_columns=encoded.shape[1],
    features=X.shape[1],
    dummies=dummies.shape[1],
    dropped=dropped,
    first_in_alphabet=min(sizes.index),
    dummy_rows=[
        {
            "purpose": name,
            "cells": dummies[df["purpose"] == name].iloc[0, :2].astype(int),
        }
        for name in [*by_purpose.index[1:3], dropped]
    ],
)

# %% sample split
from treebook.lessons.listings.split_loans import X_test, X_train, y_test, y_train

print(len(X_train), "training rows and", len(X_test), "test rows")
print(y_test.value_counts())

# %% sample seeds
from sklearn.model_selection import train_test_split

defaulters = {}
for seed in [101, 101, 1, 2, 3]:
    _, labels_kept_back = train_test_split(y, test_size=0.30, random_state=seed)
    defaulters[seed] = labels_kept_back.sum()
    print("seed", seed, "->", defaulters[seed], "defaulters in the test rows")

# %% sample by_policy
share_not_paid = df.groupby("credit.policy")["not.fully.paid"].mean()
print(share_not_paid.round(4))

# %% hidden
results.update(
    train_rows=len(X_train),
    test_rows=len(X_test),
    test_share=len(X_test) / len(X),
    test={"paid": (y_test == 0).sum(), "not_paid": y_test.sum()},
    seeds={"fewest": min(defaulters.values()), "most": max(defaulters.values())},
    risk_by_policy={"not_met": share_not_paid[0], "met": share_not_paid[1]},
)
