"""Run one lesson in this process and return its values, with its samples' output."""

import contextlib
import io
import re
import traceback
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from treebook.press import sources
from treebook.press.coding.running import closing_value
from treebook.press.errors import BookError, place
from treebook.press.figures.capture import figure_of, use_style
from treebook.press.project import PACKAGE, Project
from treebook.press.record.cells import Cell, Piece, read_cells
from treebook.press.record.samples import Sample, read_samples
from treebook.press.record.store import picture_files
from treebook.press.record.values import (
    Draw,
    Pictures,
    Unrecordable,
    Values,
    line_of,
    plain,
)

DEPRECATIONS = (DeprecationWarning, PendingDeprecationWarning, FutureWarning)
LIBRARIES = r"(sklearn|pandas|matplotlib|scipy|numpy|joblib|xgboost|lightgbm)\b"
RESERVED = ("samples", "sample_plots")
MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}")


def run_lesson(
    project: Project, path: Path, draw: Draw, surroundings: Callable[[], str]
) -> tuple[Values, Pictures]:
    use_style()
    results = _run_cells(project, path)
    files: Pictures = {}

    def recorded_plot(value: Any, name: str) -> Values | None:
        if (figure := figure_of(value)) is None:
            return None
        # Imported here, so that only lessons with figures depend on this code.
        from treebook.press.figures.plotted import plotted
        from treebook.press.figures.redrawing import kept_drawings

        if draw != "none":
            drawn = kept_drawings(figure, surroundings, afresh=draw == "all")
            files.update(picture_files(name, drawn))
        return {"kind": "plot", "picture": name, "plotted": plotted(figure)}

    try:
        return plain(results, path.stem, recorded_plot), files
    except Unrecordable as error:
        where = place(path, line_of(error.name, path))
        raise BookError(f"{where}: {error}") from error


def _run_cells(project: Project, path: Path) -> dict[str, Any]:
    # Samples get a namespace of their own, so none can lean on a name that readers lack.
    visible: dict[str, Any] = {"__name__": "__main__"}
    hidden: dict[str, Any] = {"__name__": "__main__", "__file__": str(path)}
    if path.is_relative_to(PACKAGE):
        hidden["__package__"] = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
    sources.parse(
        path
    )  # A cell alone would count a syntax error's line from its start.
    samples = read_samples(project, path)
    shown: dict[str, dict[str, Any]] = {key: {} for key in RESERVED}
    for cell in read_cells(path):
        if cell.kind == "hidden":
            try:
                _execute([cell.code], hidden)
            except (Exception, SystemExit) as error:
                raise _failure(project, error, cell, "Correct the code.") from error
            plt.close("all")
            continue
        before = dict(visible)
        text, figures = _run_sample(project, samples[cell.name], visible)
        if text:
            shown["samples"][cell.name] = text.split("\n")
        if figures:
            shown["sample_plots"][cell.name] = figures
        hidden |= {
            name: value
            for name, value in visible.items()
            if name not in before or before[name] is not value
        }

    results = hidden.get("results")
    if (
        not isinstance(results, dict)
        or results.keys() & RESERVED
        or "results" in visible
    ):
        raise BookError(
            f"{place(path, 1)}: a lesson keeps its values in a dict named 'results', in hidden "
            f"cells only, and leaves the keys {' and '.join(RESERVED)} free. If this file is "
            "no lesson, start its name with an underscore."
        )
    return results | {key: found for key, found in shown.items() if found}


def _execute(pieces: Sequence[Piece], namespace: dict[str, Any]) -> Any:
    """Run the code, and return the value of a closing expression, as a notebook does."""

    def show(message: Warning | str, category: type[Warning], *_: object) -> None:
        print(f"{category.__name__}: {message}")

    value = None
    with warnings.catch_warnings():
        warnings.simplefilter("default")
        warnings.filterwarnings("ignore", message=".*non-interactive.*cannot be shown")
        warnings.simplefilter("ignore", ResourceWarning)
        for category in DEPRECATIONS:
            warnings.simplefilter("error", category)
        # One library's outdated call to another is no fault of a lesson, and readers never
        # see its warning. What is meant for them is a FutureWarning, or points at their line.
        for category in (DeprecationWarning, PendingDeprecationWarning):
            warnings.filterwarnings("ignore", category=category, module=LIBRARIES)
        warnings.showwarning = show  # type: ignore[assignment]
        for piece in pieces:
            value = closing_value(piece.text, str(piece.path), namespace, piece.line)
    return value


def _run_sample(
    project: Project, sample: Sample, namespace: dict[str, Any]
) -> tuple[str, list[Figure]]:
    cell, output, figures = sample.cell, io.StringIO(), list[Figure]()

    def show(*_: object, **__: object) -> None:
        figures.extend(map(plt.figure, plt.get_fignums()))
        plt.close("all")

    try:
        with contextlib.redirect_stdout(output), patch.object(plt, "show", show):
            value = _execute([*sample.support.pieces, *sample.shown.pieces], namespace)
            is_drawing = bool(plt.get_fignums())
            show()
            if (figure := figure_of(value)) is not None:
                figures += [figure] * (figure not in figures)
            # What a drawing call returns is of no use to a reader.
            elif value is not None and not (is_drawing and _is_drawn(value)):
                print(repr(value))
    except (Exception, SystemExit) as error:
        kind = type(error).__name__
        if cell.raises not in [base.__name__ for base in type(error).__mro__]:
            marker = f"# %% sample {cell.name} raises {kind}"
            remedy = (
                f"Correct the sample or, to show this error, start it with '{marker}'."
            )
            raise _failure(project, error, cell, remedy) from error
        output.write(f"{kind}: {error}")
        plt.close("all")
    else:
        if cell.raises:
            raise BookError(
                f"{place(cell.code.path, cell.code.line - 1)}: sample {cell.name} no longer "
                f"raises {cell.raises}. Remove 'raises' and rewrite the text around it."
            )
    if MEMORY_ADDRESS.search(output.getvalue()):
        raise BookError(
            f"{place(cell.code.path, cell.code.line - 1)}: sample {cell.name} shows a memory "
            "address, which changes on every run. Print a value, or assign the last line."
        )
    lines = (line.rstrip() for line in output.getvalue().split("\n"))
    return "\n".join(lines).strip("\n"), figures


def _is_drawn(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return type(value).__module__.startswith("matplotlib") or (
        isinstance(value, list | tuple) and any(map(_is_drawn, value))
    )


def _failure(
    project: Project, error: BaseException, cell: Cell, remedy: str
) -> BookError:
    """Point at the deepest line of the book's code, then at the lines that led there."""
    ours = [
        place(path, frame.lineno or 1)
        for frame in traceback.extract_tb(error.__traceback__)
        if PACKAGE / "press" not in (path := Path(frame.filename)).parents
        and (PACKAGE in path.parents or "site-packages" not in path.parts)
        and {PACKAGE, *project.import_folders} & set(path.parents)
    ]
    deepest, *callers = dict.fromkeys(
        reversed(ours or [place(cell.code.path, cell.code.line)])
    )
    if isinstance(error, DEPRECATIONS):
        remedy = "Replace the deprecated call, as the warning says."
    elif re.search("libomp|libgomp|OpenMP|vcomp", str(error)):
        remedy = (
            "Install OpenMP: 'brew install libomp' on macOS, or libgomp1 on Debian."
        )
    elif isinstance(error, ModuleNotFoundError):
        is_extra = error.name in ("xgboost", "lightgbm")
        remedy = "Install treebook's 'boosting' extra." if is_extra else "Install it."
    trail = "".join(f"\n  called from {caller}" for caller in callers)
    return BookError(f"{deepest}: {type(error).__name__}: {error}{trail}\n  {remedy}")
