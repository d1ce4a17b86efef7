"""How well the best of many coin-flip models scores."""

from math import comb


def chance_of_one(right: int, rows: int) -> float:
    """The chance that one coin gets at least this many rows right."""
    ways = sum(comb(rows, k) for k in range(right, rows + 1))
    return float(ways / 2**rows)


def chance_of_best(right: int, rows: int, models: int) -> float:
    """The chance that the best coin gets at least this many rows right."""
    all_fail = (1 - chance_of_one(right, rows)) ** models
    return 1 - all_fail
