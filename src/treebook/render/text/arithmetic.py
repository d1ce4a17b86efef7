"""Hand arithmetic as display maths, a step a line, so that it fits a phone.

These functions only typeset: each result is the one recorded. A `group` and a `split`
have the fields of their namesakes in `core.by_hand`; `scores` comes from
`lessons.shared.outcomes`.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from treebook.render.text.numbers import Number, eq, is_exact

__all__ = [
    "decrease_maths",
    "entropy_maths",
    "gini_maths",
    "measure_maths",
    "weighted_maths",
]

Fields = Mapping[str, Any]

# The cells of a confusion matrix above and below each measure's fraction bar.
_MEASURES = {
    "accuracy": (["tn", "tp"], ["total"]),
    "recall": (["tp"], ["tp", "fn"]),
    "precision": (["tp"], ["tp", "fp"]),
}


def gini_maths(group: Fields, symbol: str = "G", places: int = 4) -> str:
    """From a group's class counts to its Gini impurity."""
    counts, n = group["counts"], sum(group["counts"])
    squares = " - ".join(rf"\left({_over(count, n)}\right)^2" for count in counts)
    shares = [Fraction(count, n) ** 2 for count in counts]
    terms = " - ".join(_rounded(share, places) for share in shares)
    return _steps(
        symbol,
        f"= 1 - {squares}",
        f"{_relation(places, *shares)} 1 - {terms}",
        _result(group["impurity"], places, *shares),
    )


def entropy_maths(group: Fields, symbol: str = "H", places: int = 4) -> str:
    """From a group's class counts to its entropy. An absent class adds nothing."""
    n = sum(group["counts"])
    shares = [_over(count, n, r"\tfrac") for count in group["counts"] if count]
    terms = " ".join(rf"- {share} \log_2 {share}" for share in shares)
    return _steps(symbol, f"= {terms}", eq(group["impurity"], places))


def weighted_maths(split: Fields, symbol: str = "G", places: int = 4) -> str:
    """The two sides' impurities, each weighted by its share of the rows."""
    sides = [split["left"], split["right"]]
    n = sum(side["n"] for side in sides)
    impurities = [side["impurity"] for side in sides]
    terms = " + ".join(
        _over(side["n"], n, r"\tfrac")
        + rf" \times {_rounded(side['impurity'], places)}"
        for side in sides
    )
    return _steps(
        rf"{symbol}_{{\text{{split}}}}",
        f"{_relation(places, *impurities)} {terms}",
        _result(split["weighted"], places, *impurities),
    )


def decrease_maths(split: Fields, symbol: str = "G", places: int = 4) -> str:
    """The parent's impurity minus the weighted impurity of its two sides."""
    before, after = split["parent"]["impurity"], split["weighted"]
    terms = f"{_rounded(before, places)} - {_rounded(after, places)}"
    return _steps(
        rf"\Delta {symbol}",
        f"{_relation(places, before, after)} {terms}",
        _result(split["decrease"], places, before, after),
    )


def measure_maths(scores: Fields, measure: str, places: int = 4) -> str:
    """Accuracy, recall or precision, from its formula to its value."""
    parts = _MEASURES[measure]
    names = [
        " + ".join(
            "n" if cell == "total" else rf"\text{{{cell.upper()}}}" for cell in part
        )
        for part in parts
    ]
    counts = [" + ".join(str(scores[cell]) for cell in part) for part in parts]
    return _steps(
        rf"\text{{{measure}}}",
        f"= {_over(*names)}",
        f"= {_over(*counts)} {eq(scores[measure], places)}",
    )


def _steps(left_side: str, *steps: str) -> str:
    lines = r" \\ &".join(steps)
    return rf"$$ \begin{{aligned}} {left_side} &{lines} \end{{aligned}} $$"


def _over(top: object, bottom: object, command: str = r"\frac") -> str:
    return f"{command}{{{top}}}{{{bottom}}}"


def _rounded(value: Number, places: int) -> str:
    return eq(value, places).split()[-1]


def _relation(places: int, *values: Number) -> str:
    return "=" if all(is_exact(value, places) for value in values) else r"\approx"


def _result(value: Number, places: int, *inputs: Number) -> str:
    """An exact result that follows rounded inputs is still only about equal to them."""
    return f"{_relation(places, value, *inputs)} {_rounded(value, places)}"
