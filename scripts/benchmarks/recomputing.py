"""Recomputing and the first build, against one plain script."""

import json
import sys
import time
from pathlib import Path

from benchmarks.bench import MKDOCS, TREEBOOK, Bench, Table, duration, verdict
from treebook.record import store

PART_ONE = [
    *("first_tree", "loans", "one_tree", "five_trees", "forest", "sweeps", "practice"),
    *("tree_builder", "forest_vote"),
]


def _require_equal_numbers(plain: str) -> None:
    found = json.loads(plain)
    for lesson in ("one_tree", "forest"):
        scores = store.load(lesson).values["scores"]
        if found[lesson] != [scores[cell] for cell in ("tn", "fp", "fn", "tp")]:
            sys.exit(f"The plain script and the lesson {lesson} disagree.")
    right = [[tn + tp for tn, _, _, tp in sweep] for sweep in found["sweeps"]]
    if right != [run["right"] for run in store.load("sweeps").values["runs"]]:
        sys.exit("The plain script and the lesson sweeps disagree.")


def measure(bench: Bench) -> Table:
    start = time.perf_counter()
    printed = bench.run(sys.executable, Path(__file__).with_name("plain_part_one.py"))
    plain = time.perf_counter() - start
    _require_equal_numbers(printed)

    nothing = str(bench.folder / "nothing")
    first_build = [*MKDOCS, "build", "--strict"]
    yield ["Job", "Time", "Times faster", "Target"]
    yield ["The plain script", duration(plain), "", ""]
    for name, elapsed, target in [
        ("Recompute Part I", bench.time(*TREEBOOK, "check", *PART_ONE), 4),
        ("`treebook check`, the whole book", bench.time(*TREEBOOK, "check"), 0.5),
        (
            "First strict build, no cache or data",
            bench.time(*first_build, TREEBOOK_CACHE=nothing, TREEBOOK_DATA=nothing),
            2,
        ),
    ]:
        ratio = plain / elapsed
        yield [
            name,
            duration(elapsed),
            f"{ratio:.1f}",
            verdict(f"at least {target}", ratio >= target),
        ]
