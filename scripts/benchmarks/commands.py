"""How the commands' time grows with ten times the input, and the report against a plain script."""

import json
import sys

import numpy as np
import pandas as pd

from benchmarks.bench import TREEBOOK, Bench, Table, duration, verdict
from treebook.book.paths import this_book
from treebook.press.coding.catalogue import exercises_in
from treebook.press.notebooks.cells import code_cell, notebook_json

TARGET = "not.fully.paid"


def _larger_loans(bench: Bench) -> str:
    """Ten copies of the loans, shaken a little so that no row repeats."""
    loans = pd.concat([pd.read_csv(bench.data / "loan_data.csv")] * 10)
    rng = np.random.default_rng(0)
    for column in loans.select_dtypes(float):
        loans[column] = (loans[column] * rng.normal(1, 0.02, len(loans))).round(4)
    loans.to_csv(bench.folder / "larger.csv", index=False)
    return str(bench.folder / "larger.csv")


def _plain_report(bench: Bench, table: str) -> float:
    """The plain script's time, provided that it agrees with the report just written."""
    elapsed, found = bench.plain_script("plain_report.py", table, TARGET)
    models = json.loads((bench.folder / "report/results.json").read_bytes())["models"]
    if any(abs(found[name] - model["auc"]) > 1e-3 for name, model in models.items()):
        sys.exit("The plain script and the report disagree.")
    return elapsed


def _class_of(bench: Bench, size: int) -> str:
    """A folder of notebooks that answer every coding exercise rightly."""
    exercises = exercises_in(this_book().coding).values()
    notebook = notebook_json([code_cell(each.solution_code) for each in exercises])
    (folder := bench.folder / f"class-{size}").mkdir()
    for student in range(size):
        (folder / f"{student}.ipynb").write_text(notebook, "utf-8")
    return str(folder)


def measure(bench: Bench) -> Table:
    def treebook(*args: str) -> float:
        return bench.time(*TREEBOOK, *args, cwd=bench.folder)

    def row(name: str, small: float, large: float) -> list[str]:
        return [name, duration(small), duration(large), f"{large / small:.1f}"]

    yield ["Command", "Time", "At ten times the size", "Growth"]
    loans = str(bench.data / "loan_data.csv")
    options = ("--target", TARGET, "--out", "report")
    large = treebook("report", _larger_loans(bench), *options)
    # The two are close, so they take turns and the best of each counts.
    turns = [
        (treebook("report", loans, *options), _plain_report(bench, loans))
        for _ in range(3)
    ]
    small, plain = map(min, zip(*turns, strict=True))
    yield row("`report`, the loans", small, large)
    target = f"`report` takes {small / plain:.2f} times as long, at most 1"
    yield [
        "A plain script with the same models",
        duration(plain),
        "",
        verdict(target, small <= plain),
    ]
    yield row(
        "`worksheet`, 3 versions",
        *(
            treebook("worksheet", "--seed", "1", "--versions", n, "--out", "sheets")
            for n in ("3", "30")
        ),
    )
    yield row(
        "`grade`, 3 notebooks",
        *(treebook("grade", _class_of(bench, size)) for size in (3, 30)),
    )
    treebook("build", "--out", "site")
    for command, out in (("slides", "slides"), ("pdf", "book.pdf")):
        yield row(
            f"`{command}`, 2 chapters, then all",
            treebook(command, "--out", f"two-{out}", "--chapters", "1,10"),
            treebook(command, "--out", out),
        )
    helping = min(treebook("--help") for _ in range(5))
    yield ["`--help`", duration(helping), "", verdict("within 0.5 s", helping <= 0.5)]
