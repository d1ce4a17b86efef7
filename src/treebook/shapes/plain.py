"""What all shapes are made of: JSON values, short numbers and colour roles."""

import math
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

Shape = dict[str, Any]

# "paid" and "not_paid" are classes 0 and 1 of any data set, and mean nothing else.
Role = Literal["paid", "not_paid", "ink", "muted", "violet", "green", "pink", "gold"]
Colour = Role | int  # an integer is the colour of that class

LOAN_CLASSES = ("paid", "not paid")
SIGNIFICANT_DIGITS = 6


def short(value: float) -> float:
    """Drop the digits that no drawing can show, so that the record stays small."""
    number = float(value)
    if not math.isfinite(number):
        raise ValueError(f"A figure needs finite numbers, but got {number}")
    if number.is_integer():
        return int(number)
    whole_digits = math.floor(math.log10(abs(number))) + 1
    return round(number, max(2, SIGNIFICANT_DIGITS - whole_digits))


def numbers(values: ArrayLike) -> list[float]:
    return [short(value) for value in np.asarray(values, dtype=float)]


def texts(values: Any) -> list[str] | None:
    return None if values is None else [str(value) for value in values]


def shape(kind: str, **fields: Any) -> Shape:
    """A shape without the fields that were left unset."""
    colour = fields.get("colour")
    if isinstance(colour, str) and colour not in get_args(Role):
        raise ValueError(f"Unknown colour {colour!r}: use one of {get_args(Role)}")
    kept = {k: v for k, v in fields.items() if v is not None and v is not False}
    return {"kind": kind, **kept}


def columns(**lists: list[Any] | None) -> dict[str, list[Any] | None]:
    """Check that the lists describe the same, non-empty, run of marks."""
    lengths = {name: len(items) for name, items in lists.items() if items is not None}
    if len(set(lengths.values())) > 1 or 0 in lengths.values():
        raise ValueError(f"These must be equally long and not empty: {lengths}")
    return lists
