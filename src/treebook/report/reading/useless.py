"""Columns that a model cannot learn from."""

import re

import numpy as np
import pandas as pd

from treebook.report.reading.columns import Column

FEWEST_TO_JUDGE = 8
MANY_VALUES = 20
WORDS_IN_A_SENTENCE = 6
ID_NAME = re.compile(
    r"(.* )?(user|customer|client|order|row|patient|student|u|gu)?id|id .*"
)
NUMBERING_NAME = re.compile(r"(.* )?(index|key|code|no|nr|num|number)|#|unnamed 0")


def why_useless(column: Column) -> str | None:
    """The reason to drop a column that varies, if there is one. It never sees the target."""
    present = column.values.dropna()
    if column.kind == "numbers" and _numbers_the_rows(column.name, present):
        return "identifier: its numbers name the rows and measure nothing"
    if column.kind != "categories":
        return None
    distinct = present.unique()
    words = np.mean([len(value.split()) for value in distinct])
    many = len(distinct) > MANY_VALUES
    spread = f"{len(distinct):,} different values in {len(present):,} filled cells"
    if column.detail:
        spread += f" ({column.detail})"
    all_different = len(distinct) == len(present) >= FEWEST_TO_JUDGE
    if all_different or (many and len(distinct) > len(present) / 2):
        return f"{'free text' if words >= 3 else 'identifier or code'}: {spread}"
    if many and words >= WORDS_IN_A_SENTENCE:
        return f"free text: {spread}"
    return None


def why_unvaried(column: Column) -> str | None:
    """One value and some gaps, as in a column of ticks, still tell rows apart."""
    if column.values.isna().all():
        return "empty: it has no values"
    if column.values.nunique(dropna=False) == 1:
        return "constant: every row has the same value"
    return None


def _numbers_the_rows(name: str, values: pd.Series) -> bool:
    if (values % 1 != 0).any():
        return False
    words = " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|#", name)).lower()
    distinct, low, high = values.nunique(), values.min(), values.max()
    if ID_NAME.fullmatch(words) and distinct > min(MANY_VALUES, len(values) / 2):
        return True
    if distinct < 0.99 * len(values) or distinct < FEWEST_TO_JUDGE:
        return False
    counts_up = high - low < 1.2 * distinct
    same_length = distinct > MANY_VALUES and low >= 10**7 and high < 10 * low
    return bool(NUMBERING_NAME.fullmatch(words) or counts_up or same_length)
