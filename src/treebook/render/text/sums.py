"""Sums of signed numbers in LaTeX, for the rounds of boosting."""

import textwrap
from collections.abc import Sequence

from treebook.render.text.numbers import dp, is_exact, num

__all__ = ["sum_maths"]

LINE_WIDTH = 26  # characters of terms that fit a phone


def sum_maths(left_side: str, terms: Sequence[float], places: int = 4) -> str:
    """The terms and their total as display maths, in lines that fit a phone."""
    relation = "=" if all(is_exact(term, places) for term in terms) else r"\approx"

    def written(value: float) -> str:
        return (num if is_exact(value, places) else dp)(value, places)

    first, *others = terms
    parts = [
        written(first),
        *(("+" if term >= 0 else "") + written(term) for term in others),
    ]
    lines = r" \\ &\quad {} ".join(textwrap.wrap(" ".join(parts), LINE_WIDTH))
    body = rf"{left_side} &{relation} {lines} \\ &{relation} {written(sum(terms))}"
    return rf"$$ \begin{{aligned}} {body} \end{{aligned}} $$"
