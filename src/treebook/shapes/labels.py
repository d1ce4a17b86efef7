"""Other people's names for things, cut to fit a figure."""

from collections import Counter
from collections.abc import Iterable

LONGEST_LABEL = 28


def shortened(name: str) -> str:
    """Names often differ only at the end, so it is the middle that goes."""
    half = LONGEST_LABEL // 2
    return name if len(name) <= LONGEST_LABEL else f"{name[:half]}…{name[1 - half :]}"


def distinct_labels(names: Iterable[str]) -> list[str]:
    """Shortened names. Those that have become alike are numbered."""
    labels = [shortened(name) for name in names]
    copies = Counter(labels)
    return [
        f"{label} ({number})" if copies[label] > 1 else label
        for number, label in enumerate(labels, start=1)
    ]
