"""Compute lessons in another Python, which cannot hold an old version of any module."""

import atexit
import functools
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from treebook.press.errors import BookError, place
from treebook.press.project import PACKAGE, Project
from treebook.press.record.cells import lesson_paths
from treebook.press.record.inputs import Inputs
from treebook.press.record.values import Draw, Pictures, Values

# One thread a lesson: lessons already run side by side, and sums keep one order.
SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "COLUMNS": "80",
}


@dataclass(frozen=True)
class Run:
    """What a lesson gave, and the mark of each input when the lesson read it."""

    inputs: dict[str, str]
    values: Values = field(default_factory=dict)
    pictures: Pictures = field(default_factory=dict)
    error: str = ""


@functools.cache
def workers() -> "subprocess.Popen[bytes]":
    """They stay ready until this process ends, so that a second edit starts at once."""
    process = subprocess.Popen(
        [sys.executable, "-m", "treebook.press.record.workers"],
        cwd=PACKAGE.parent,
        env=os.environ | SETTINGS,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,  # Ctrl-C reaches only us, and we stop them.
    )
    atexit.register(stop_workers)
    return process


def stop_workers() -> None:
    if workers.cache_info().currsize:
        process = workers()
        workers.cache_clear()
        process.communicate()


def compute(project: Project, lessons: list[str], draw: Draw) -> dict[str, Run]:
    if not lessons:
        return {}
    missing = dict(_missing_data(project))
    paths, runs = lesson_paths(project), {}
    for lesson, outcome in _outcomes(project, [paths[name] for name in lessons], draw):
        run = Run(**outcome) if outcome else _died(project, paths[lesson])
        for name, remedy in missing.items():
            if f"data {name}" in run.inputs or name in run.error:
                run = Run(run.inputs, error=remedy)
        runs[lesson] = run
    return runs


def _died(project: Project, lesson: Path) -> Run:
    inputs = Inputs(project)
    return Run(
        inputs.marks([inputs.name_of(lesson)]),
        error=f"{place(lesson, 1)}: the lesson's process ended before it had results. "
        "The terminal shows why.",
    )


def raise_errors(runs: dict[str, Run]) -> None:
    if errors := [run.error for _, run in sorted(runs.items()) if run.error]:
        raise BookError("\n".join(dict.fromkeys(errors)))


def _missing_data(project: Project) -> Iterator[tuple[str, str]]:
    """Fetch the data sets. One that cannot be had stops only the lessons that read it."""
    for name, data_set in project.data.items():
        try:
            data_set.fetch()
        except BookError as error:
            yield name, str(error)


def _outcomes(
    project: Project, lessons: list[Path], draw: Draw
) -> list[tuple[str, Any]]:
    from tqdm import tqdm

    process = workers()
    assert process.stdin and process.stdout
    names = ", ".join(path.stem for path in lessons) if len(lessons) < 5 else "lessons"
    try:
        for lesson in lessons:
            process.stdin.write(pickle.dumps((project, lesson, draw)))
            process.stdin.flush()
        progress = tqdm(lessons, f"Computing {names}", unit="lesson")
        return [pickle.load(process.stdout) for _ in progress]
    except (EOFError, BrokenPipeError) as error:
        stop_workers()
        raise BookError(
            "The lessons could not be run. The terminal shows why."
        ) from error
    except BaseException:
        stop_workers()
        raise
