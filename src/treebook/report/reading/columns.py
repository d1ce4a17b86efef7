"""A column is numbers, dates or categories."""

import re
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treebook.errors import BookError
from treebook.report.options import Decimal, Reading
from treebook.report.reading.cells import MISSING_QUANTITY, Cells, quoted, some
from treebook.report.reading.dates import dates_in_numbers, looks_like_date, parse_dates
from treebook.report.reading.numbers import Numbers, odd_units, parse_numbers

Kind = Literal["numbers", "dates", "categories"]

# With so few values, such as 0, 1, 2 and 3+, categories lose nothing.
FEW_VALUES = 12
MOST_STRAY_WORDS = 3
NEARLY_ALL = 0.9
# scikit-learn's trees work in 32 bits, and scaling squares each value.
LARGEST = 1e18
INFINITE = frozenset({"inf", "+inf", "-inf", "infinity", "+infinity", "-infinity"})


@dataclass(frozen=True)
class Column:
    """A column as read. `detail` is routine, while `notes` tell of a judgement to check."""

    name: str
    kind: Kind
    values: pd.Series
    detail: str = ""
    notes: list[str] = field(default_factory=list)
    decimal: Decimal | None = None  # the mark, if this column proves it


class UnclearDecimal(BookError):
    """A column's numbers can be read two ways. Another column may settle which."""


def read_column(cells: Cells, options: Reading, decimal: Decimal | None) -> Column:
    """Decide what the column holds. `decimal` is for values that could be read either way."""
    quantity = cells.without(MISSING_QUANTITY | INFINITE)
    if not quantity.values:
        return read_categories(cells)
    numbers = parse_numbers(quantity.values)
    if _share(quantity, numbers.readable) >= 0.5:
        column = _read_numbers(quantity, numbers, decimal)
    elif (
        _share(quantity, np.array([looks_like_date(v) for v in quantity.values])) >= 0.5
    ):
        column = _read_dates(quantity, options)
    else:
        return read_categories(cells)
    if column is None:
        column = read_categories(cells)
        column.notes.append(
            f"{quoted(cells.name)} mixes quantities with other text, so each different "
            "value is a category."
        )
    elif any(value.casefold() in INFINITE for value in cells.values):
        column.notes.append(f"In {quoted(cells.name)}, infinity counts as missing.")
    return column


def read_categories(cells: Cells) -> Column:
    merged = cells.in_one_case()
    notes = []
    if lost := sorted(set(cells.values) - set(merged.values)):
        kept = next(v for v in merged.values if v.casefold() == lost[0].casefold())
        notes.append(
            f"In {quoted(cells.name)}, values that differ only in letter case count as one, "
            f"such as {quoted(lost[0])} and {quoted(kept)}."
        )
    return Column(
        cells.name, "categories", merged.spread(merged.values, "str"), notes=notes
    )


def _read_numbers(
    cells: Cells, numbers: Numbers, decimal: Decimal | None
) -> Column | None:
    decimal = numbers.evident_decimal or decimal
    if decimal is None and numbers.ambiguous.size:
        raise UnclearDecimal(
            f"{cells.where(cells.values[numbers.ambiguous[0]])}, where the mark could be a "
            "decimal mark or separate thousands: add --decimal point or --decimal comma."
        )
    values = numbers.read(decimal or "point")
    units = np.array(numbers.units or [""] * len(values), dtype=object)
    sized = ~np.isnan(values) & (values != 0)  # zero is zero in any unit
    if odd_units(units[sized]):
        usual = pd.Series(cells.counts[sized]).groupby(units[sized]).sum().idxmax()
        values = np.where(sized & (units != usual), np.nan, values)

    notes = _explain_strays(cells, np.isnan(values), "numbers")
    if notes is None:
        return None
    if (huge := np.flatnonzero(np.abs(values) > LARGEST)).size:
        if len(values) > NEARLY_ALL * len(cells.codes) and all(
            map(str.isdigit, cells.values)
        ):
            return read_categories(cells)
        raise BookError(
            f"{cells.where(cells.values[huge[0]])}, which is too large to compute with: "
            "correct it, rescale the column, or leave it out with --drop."
        )
    unit = max(units[~np.isnan(values)])
    details = [
        "decimal commas" if decimal == "comma" and np.any(values % 1 > 0) else "",
        "percentages, as shares" if unit == "%" else f"in {unit}" if unit else "",
    ]
    detail = "; ".join(filter(None, details))
    series = cells.spread(values, "float64")
    if not unit and (dates := dates_in_numbers(cells.name, series)) is not None:
        first = series.index[series.notna()][0]
        notes.append(
            f"The numbers in {quoted(cells.name)} were read as dates: "
            f"{series[first]:.15g} is {dates[first]:%Y-%m-%d}."
        )
        return Column(cells.name, "dates", dates, notes=notes)
    return Column(cells.name, "numbers", series, detail, notes, numbers.evident_decimal)


def _read_dates(cells: Cells, options: Reading) -> Column | None:
    dates, order = parse_dates(cells, options.dates)
    notes = _explain_strays(cells, dates.isna().to_numpy(), "dates")
    if notes is None:
        return None
    detail = order.replace("-", " ") if order else ""
    return Column(
        cells.name, "dates", cells.spread(dates, "datetime64[s]"), detail, notes
    )


def _explain_strays(
    cells: Cells, stray: NDArray[np.bool_], kind: Kind
) -> list[str] | None:
    """Notes on the values that are not of the column's kind, or None if it is of no one kind.

    A word such as "unknown" stands for a missing value. A value with digits in it was
    meant as a quantity, and only its owner can say which.
    """
    strays = [cells.values[place] for place in np.flatnonzero(stray)]
    if not strays:
        return []
    if stray.all():
        return None
    with_digits = [value for value in strays if re.search(r"\d", value)]
    nearly_all = _share(cells, ~stray) >= NEARLY_ALL
    if not with_digits and (len(strays) <= MOST_STRAY_WORDS or nearly_all):
        words = some([quoted(value) for value in strays])
        return [
            f"{cells.where(strays[0])}. Among {kind}, these count as missing: {words}."
        ]
    if len(cells.values) <= FEW_VALUES or not with_digits:
        return None
    if not nearly_all and not _one_quantity(cells.values):
        return None
    raise BookError(
        f"{cells.where(with_digits[0])}, which is not written like the other {kind} there: "
        "correct it, or name the column in --categories or --drop."
    )


def _one_quantity(values: list[str]) -> bool:
    """Whether all are quantities, in spellings that disagree: 1.5 beside 2,5, or kg beside lb."""
    return bool(parse_numbers(values).readable.all()) or all(
        map(looks_like_date, values)
    )


def _share(cells: Cells, chosen: NDArray[np.bool_]) -> float:
    """The share of the filled cells that hold one of the chosen values."""
    return float(np.average(chosen, weights=cells.counts))
