"""Put Python, the book's modules and the data that they read into the built site."""

import contextlib
import json
import logging
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from treebook.press import cache
from treebook.press.data import DataSet
from treebook.press.edition import Edition
from treebook.press.errors import BookError
from treebook.press.in_page.bundle import module_sources, zipped
from treebook.press.pages.page import Page
from treebook.press.pages.published import write_file
from treebook.press.project import Project

log = logging.getLogger("mkdocs.treebook")

FOLDER = "assets/python"
SESSION = "treebook.press.coding.session"
NOT_YET = "Python is still being fetched for this preview. Try again in a moment."
NOT_FETCHED = (
    "This copy of the book was built without Python, which could not be downloaded. "
    "Build it again with a connection, or use the notebook."
)


@dataclass(frozen=True)
class Needs:
    """What a block runs in the browser: some code, and the book's modules by name."""

    code: tuple[str, ...] = ()
    modules: tuple[str, ...] = ()


def needs_of(pages: Iterable[Page]) -> set[Needs]:
    found = (getattr(block, "needs", None) for page in pages for block in page.blocks)
    return set(filter(None, found))


def publish_python(
    project: Project, needs: set[Needs], site: Path, edition: Edition
) -> None:
    """A preview goes without what cannot be had, and says so. A published book may not."""
    if not needs:
        return
    folder = site / FOLDER
    modules = module_sources([SESSION, *(name for n in needs for name in n.modules)])
    write_file(folder / "modules.zip", zipped(modules))
    texts = [*modules.values(), *(code for n in needs for code in n.code)]
    data = [each for each in project.data.values() if _is_read(each, texts)]

    def in_background() -> None:
        with contextlib.suppress(OSError):  # The next build has emptied the folder.
            _write(folder, data)

    if edition.is_served:
        write_file(folder / "manifest.json", json.dumps({"missing": NOT_YET}))
        threading.Thread(target=in_background, daemon=True).start()
    elif _write(folder, data) and edition.is_published:
        raise BookError("A published book needs all that its pages run. See above.")


def _is_read(data_set: DataSet, texts: Iterable[str]) -> bool:
    """The module that declares a data set names it too, beside its checksum."""
    return any(data_set.name in text and data_set.sha256 not in text for text in texts)


def _write(folder: Path, data: list[DataSet]) -> list[str]:
    """Write all that has to be fetched. Returns the names of what is missing."""
    from treebook.press.vendor.runtime import python_runtime

    manifest: dict[str, Any] = {"data": {}}
    missing: dict[str, Exception] = {}
    try:
        runtime = python_runtime(cache.folder())
    except (BookError, OSError) as error:
        missing["Python"], manifest["missing"] = error, NOT_FETCHED
    else:
        manifest |= json.loads((runtime / "about.json").read_bytes())
        manifest["runtime"] = runtime.name
        for path in runtime.iterdir():
            write_file(folder / runtime.name / path.name, path)
    for data_set in data:
        try:
            write_file(folder / "data" / data_set.name, data_set.fetch())
        except BookError as error:
            missing[data_set.name] = error
        manifest["data"][data_set.name] = data_set.name not in missing
    write_file(folder / "manifest.json", json.dumps(manifest))
    for what, cause in missing.items():
        log.info(f"Code that needs {what} will not run in the pages. {cause}")
    return list(missing)
