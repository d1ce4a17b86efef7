"""A strict build of the site, for the commands that need one."""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from treebook.errors import BookError
from treebook.output import check_folder, write_folder
from treebook.paths import DOCS, ROOT


@contextlib.contextmanager
def built_site() -> Iterator[Path]:
    """Build in a temporary folder, since MkDocs empties the one that it is given."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["mkdocs", "build", "--strict", "--site-dir", folder]
        quiet = os.environ | {"NO_MKDOCS_2_WARNING": "1"}
        if subprocess.run(
            [sys.executable, "-m", *command], cwd=ROOT, env=quiet
        ).returncode:
            raise BookError("The book could not be built, for the reasons above.")
        yield Path(folder)


def build_into(out: Path) -> None:
    if out.resolve().is_relative_to(DOCS):
        raise BookError(
            f"{out} is among the book's pages. Choose another folder for --out."
        )
    check_folder(out, ["index.html"])
    with built_site() as site:
        files = filter(Path.is_file, site.rglob("*"))
        contents = {
            path.relative_to(site).as_posix(): path.read_bytes() for path in files
        }
    write_folder(out, contents, replaces="*")
