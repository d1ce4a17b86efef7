"""Everything that a lesson's results depend on.

An input is a line of text: `file PATH`, `folder PATH` for a list of names, `data NAME`
or `library NAME VERSION`. Its mark is a checksum of its present state.
"""

import hashlib
import importlib.util
import os
import site
import sys
from collections.abc import Iterable, Mapping
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from treebook.press import data, sources
from treebook.press.cache import digest
from treebook.press.project import PACKAGE, Project

# The modelling libraries, by module, each with the names under which it is installed.
LIBRARIES = {
    "sklearn": ("scikit-learn",),
    "pandas": ("pandas",),
    "xgboost": ("xgboost", "xgboost-cpu"),
    "lightgbm": ("lightgbm",),
    "catboost": ("catboost",),
    "statsmodels": ("statsmodels",),
    "torch": ("torch",),
}
SYSTEM_FOLDERS = (
    "/proc",
    "/sys",
    "/dev",
    "/etc",
    "/usr",
    "/lib",
    "/System",
    "/Library",
)


def library_version(name: str) -> str | None:
    for installed in next(names for names in LIBRARIES.values() if names[0] == name):
        try:
            # pandas lays out printed tables, and changes that only in a minor release.
            return version(installed).rsplit(".", name == "pandas")[0]
        except PackageNotFoundError:
            continue
    return None


def named(kind: str, inputs: Iterable[str]) -> list[str]:
    """What follows the first word, in the inputs of one kind."""
    prefix = f"{kind} "
    return sorted({n.removeprefix(prefix) for n in inputs if n.startswith(prefix)})


def fingerprint(marks: Mapping[str, str]) -> str:
    return digest(*(f"{name} {marks[name]}" for name in sorted(marks)))


class Inputs:
    """Names and marks inputs. Each is marked once, so make a new one to look again."""

    def __init__(self, project: Project) -> None:
        self.project = project
        # Named so that the record is the same on every machine.
        self.places = {"treebook:": PACKAGE, "$TREEBOOK_DATA/": data.folder()}
        self._marks: dict[str, str] = {}

    def name_of(self, path: Path, kind: str = "file") -> str:
        if path.parent == data.folder() and path.name in self.project.data:
            return f"data {path.name}"
        for prefix, folder in self.places.items():
            if (
                path.is_relative_to(folder)
                and folder not in self.project.config_file.parents
            ):
                return f"{kind} {prefix}{path.relative_to(folder).as_posix()}"
        return f"{kind} {Path(os.path.relpath(path, self.project.root)).as_posix()}"

    def path_of(self, name: str) -> Path:
        for prefix, folder in self.places.items():
            if name.startswith(prefix):
                return folder / name.removeprefix(prefix)
        return Path(os.path.normpath(self.project.root / name))

    def paths(self, inputs: Iterable[str]) -> set[Path]:
        names = list(inputs)
        return set(map(self.path_of, named("file", names) + named("folder", names)))

    def marks(self, inputs: Iterable[str]) -> dict[str, str]:
        for name in (names := list(inputs)):
            if name not in self._marks:
                self._marks[name] = self._mark(*name.partition(" ")[::2])
        return {name: self._marks[name] for name in names}

    def _mark(self, kind: str, name: str) -> str:
        try:
            if kind == "data":
                return self.project.data[name].sha256
            if kind == "library":
                # Where the library is absent nothing can be computed, and the record stands.
                library, recorded = name.split()
                return library_version(library) or recorded
            if kind == "folder":
                names = sorted(path.name for path in self.path_of(name).iterdir())
                return digest(*(n for n in names if not sources.is_scratch(n)))
            with self.path_of(name).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        except (OSError, KeyError, ValueError, StopIteration):
            return "absent"


class Observer:
    """Notes each file that this process reads from now on, as it is at that moment."""

    def __init__(self, project: Project, libraries_folders: Iterable[str]) -> None:
        self.inputs = Inputs(project)
        self.noted: dict[str, str] = {}
        self.written: set[Path] = set()
        self.is_busy = False
        foreign = (
            *(*SYSTEM_FOLDERS, sys.prefix, sys.base_prefix, *libraries_folders),
            *(*site.getsitepackages(), site.getusersitepackages()),
        )
        ours = (PACKAGE, project.root, project.lessons, data.folder())
        # The innermost folder decides: a book may hold its environment, or live in /usr.
        verdicts = {os.path.join(f, ""): False for f in foreign}  # noqa: PTH118
        verdicts |= {os.path.join(f, ""): True for f in ours}  # noqa: PTH118
        self.verdicts = sorted(verdicts.items(), key=lambda pair: -len(pair[0]))
        sys.addaudithook(self._hear)

    def mark_without(self, path: Path) -> str:
        """The fingerprint of all else that has been read so far."""
        return fingerprint(self.noted | {self.inputs.name_of(path): ""})

    def finish(self) -> dict[str, str]:
        self.is_busy = True
        libraries = [
            f"library {names[0]} {found}"
            for module, names in LIBRARIES.items()
            if module in sys.modules and (found := library_version(names[0]))
        ]
        return self.noted | self.inputs.marks(libraries)

    def _hear(self, event: str, args: tuple[Any, ...]) -> None:
        if event not in EVENTS or self.is_busy or isinstance(args[0], int):
            return
        self.is_busy = True
        try:
            name = os.path.abspath(os.fsdecode(args[0] or "."))  # noqa: PTH100
            is_ours = (
                ours for at, ours in self.verdicts if f"{name}{os.sep}".startswith(at)
            )
            if next(is_ours, True):
                self._note(event, Path(name), args)
        finally:
            self.is_busy = False

    def _note(self, event: str, path: Path, args: tuple[Any, ...]) -> None:
        if event == "os.mkdir":
            if not path.exists():
                self.written.add(path)
        elif event == "open" and args[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            self.written.add(path)
        elif self.written.isdisjoint([path, *path.parents]):
            self._note_reading(EVENTS[event], path)

    def _note_reading(self, kind: str, path: Path) -> None:
        if path.suffix == ".pyc" and path.parent.name == "__pycache__":
            compiled, path = path, Path(importlib.util.source_from_cache(str(path)))
            sources.drop_stale_bytecode(path, compiled)
        elif (kind == "folder" and _is_importing()) or (
            kind == "file" and path.is_dir()
        ):
            return
        self.noted |= self.inputs.marks([self.inputs.name_of(path, kind)])


EVENTS = {
    "open": "file",
    "sqlite3.connect": "file",
    "os.listdir": "folder",
    "os.scandir": "folder",
    "os.mkdir": "",
}


def _is_importing() -> bool:
    """Looking for a module, or for a package's version, lists the folders of `sys.path`."""
    return str(sys._getframe(4).f_globals["__name__"]).startswith(
        ("importlib", "_frozen_importlib")
    )
