"""The plain values that a lesson may return, and their names."""

import dataclasses
import json
import math
import numbers
import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

from treebook.press import sources
from treebook.press.errors import BookError

Values = dict[str, Any]
# A lesson's drawings: the SVG in each file, by the file's name.
Pictures = dict[str, str]
# Which of its figures to draw.
Draw = Literal["none", "changed", "all"]

# Enough for any page, and few enough that 0.10969999999999999 is kept as 0.1097.
SIGNIFICANT_DIGITS = 12


class Unrecordable(BookError):
    def __init__(self, name: str, complaint: str) -> None:
        super().__init__(f"{name} {complaint}.")
        self.name = name


def lesson_of(name: str) -> str:
    return re.split(r"\W", name, maxsplit=1)[0]


def overlap(name: str, other: str) -> bool:
    """Do they name the same value, or does one name a part of the other?"""
    shorter, longer = sorted((name, other), key=len)
    return longer == shorter or longer.startswith((f"{shorter}.", f"{shorter}["))


def child_name(name: str, key: str) -> str:
    """Name a dict's entry as a page would."""
    if re.fullmatch(r"[A-Za-z_]\w*", key):
        return f"{name}.{key}"
    return f"{name}[{json.dumps(key, ensure_ascii=False)}]"


def plain(
    value: Any, name: str, as_plot: Callable[[Any, str], Values | None] | None = None
) -> Any:
    """Reduce a value to JSON's types. Its name starts with its lesson's."""
    is_simple = isinstance(value, int | float | str | list | dict)
    if as_plot and not is_simple and (plot := as_plot(value, name)):
        return plain(plot, name)
    if dataclasses.is_dataclass(value):
        value = {
            field.name: getattr(value, field.name)
            for field in dataclasses.fields(value)
        }
    elif hasattr(value, "tolist"):
        value = value.tolist()

    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, numbers.Real | Decimal):
        if not math.isfinite(value):
            raise Unrecordable(
                name, f"is {value}. Correct the computation, or record None"
            )
        return float(f"{float(value):.{SIGNIFICANT_DIGITS}g}") + 0.0
    if isinstance(value, list | tuple | range):
        return [plain(item, f"{name}[{at}]", as_plot) for at, item in enumerate(value)]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {
            key: plain(value[key], child_name(name, key), as_plot)
            for key in sorted(value)
        }
    raise Unrecordable(
        name,
        f"is a {type(value).__name__} that cannot be recorded. "
        "Use numbers, text, figures, lists, and dicts with text keys",
    )


def line_of(name: str, lesson: Path) -> int:
    """Find the line of a lesson that gives a value its name, as nearly as text can."""
    text, keys = sources.read(lesson), re.findall(r"[A-Za-z_]\w*", name)[1:]
    at = 0
    for key in map(re.escape, keys):
        naming = re.compile(
            rf"\b{key}=|[\"']{key}[\"'](:|\] =)|^# %% \w+ {key}\b", re.M
        )
        if found := naming.search(text, at):
            at = found.start()
    return text.count("\n", 0, at) + 1
