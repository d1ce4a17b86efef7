"""Sums of signed numbers in LaTeX, for the rounds of boosting."""

from collections.abc import Sequence

from treebook.render.text.numbers import dp, is_exact, num

__all__ = ["sum_maths"]

TERMS_A_LINE = 3


def sum_maths(left_side: str, terms: Sequence[float], places: int = 4) -> str:
    """The terms and their total as display maths, in lines that fit a phone."""
    relation = "=" if all(is_exact(term, places) for term in terms) else r"\approx"

    def written(value: float) -> str:
        return (num if is_exact(value, places) else dp)(value, places)

    first, *others = terms
    parts = [f"{relation} {written(first)}"]
    for at, term in enumerate(others, start=1):
        new_line = r"\\ &\quad {} " if at % TERMS_A_LINE == 0 else ""
        parts.append(f"{new_line}{'-' if term < 0 else '+'} {written(abs(term))}")
    body = rf"{left_side} &{' '.join(parts)} \\ &{relation} {written(sum(terms))}"
    return rf"$$ \begin{{aligned}} {body} \end{{aligned}} $$"
