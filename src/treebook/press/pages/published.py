"""Put into the site the files that a page's blocks load."""

import contextlib
import filecmp
import shutil
from pathlib import Path

from treebook.press.later import Backlog, Later
from treebook.press.pages.page import Page


def write_files(page: Page, site: Path, backlog: Backlog | None = None) -> None:
    """A block's `files()` maps names in the site to text, bytes, a file to copy or a `Later`."""
    for block in page.blocks:
        for name, content in getattr(block, "files", dict)().items():
            if not isinstance(content, Later):
                write_file(site / name, content)
            elif backlog:
                backlog.add(site / name, content)
            else:
                write_file(site / name, content.text())


def write_file(path: Path, content: str | bytes | Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(content, Path):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return
    with contextlib.suppress(FileNotFoundError):
        if filecmp.cmp(content, path):
            return
    shutil.copy2(content, path)
    path.chmod(0o644)
