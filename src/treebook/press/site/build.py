"""A strict build of the site, for the commands that need one."""

import contextlib
import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from treebook.press.chapters import CHOSEN, chapters_in, read_chapters
from treebook.press.edition import EDITION, Edition
from treebook.press.errors import BookError
from treebook.press.output import check_folder, write_folder
from treebook.press.printing.seal import check_replaceable
from treebook.press.project import PDF_NAME, Project
from treebook.press.scratch import scratch_folder


def choose_chapters(project: Project, words: Sequence[str] | None) -> None:
    """Keep only these chapters in this process's builds."""
    if words is not None:
        chosen = read_chapters(words, chapters_in(project.docs))
        os.environ[CHOSEN] = ",".join(map(str, chosen))


@contextlib.contextmanager
def built_site(
    project: Project,
    with_pdf: bool = False,
    publishing: bool = False,
    **settings: Any,
) -> Iterator[Path]:
    """Build in a temporary folder, since MkDocs empties the one that it is given.

    The build runs in this process, so that it cannot outlive the command.
    `settings` replace those of mkdocs.yml.
    """
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    logging.basicConfig(format="%(levelname)-7s -  %(message)s")
    logging.getLogger("mkdocs").setLevel(logging.INFO)
    with scratch_folder() as folder:
        try:
            with contextlib.chdir(project.root), contextlib.ExitStack() as ending:
                config = load_config(
                    str(project.config_file),
                    strict=True,
                    site_dir=str(folder),
                    **settings,
                )
                config.extra[EDITION] = Edition(
                    is_published=publishing, has_pdf=with_pdf
                )
                config.plugins.on_startup(command="build", dirty=False)
                ending.callback(config.plugins.on_shutdown)
                build(config)
        except MkDocsException as error:
            raise BookError(
                f"The book could not be built, for the reasons above. {error}"
            ) from error
        yield folder


def check_outside_pages(project: Project, out: Path) -> None:
    if out.resolve().is_relative_to(project.docs):
        raise BookError(
            f"{out} is among the book's pages. Choose another folder for --out."
        )


def build_into(project: Project, out: Path, with_pdf: bool) -> None:
    check_outside_pages(project, out)
    check_folder(out, ["index.html", *[PDF_NAME] * with_pdf], "build")
    if with_pdf:
        check_browser()
    with built_site(project, with_pdf, publishing=True) as site:
        files = filter(Path.is_file, site.rglob("*"))
        contents = {
            path.relative_to(site).as_posix(): path.read_bytes() for path in files
        }
        if with_pdf:
            contents[PDF_NAME] = _printed(site)
    write_folder(out, contents, "build")


def write_pdf(project: Project, out: Path) -> None:
    if out.is_dir():
        raise BookError(
            f"{out} is a folder. Give --out a file name, such as {out / PDF_NAME}."
        )
    check_replaceable(out)
    check_browser()
    with built_site(project) as site:
        pdf = _printed(site)
    out.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(out.parent) as folder:
        (folder / out.name).write_bytes(pdf)
        # Printing takes time, in which the owner may have saved their notes.
        check_replaceable(out)
        (folder / out.name).replace(out)


def check_browser() -> None:
    """Find out before the slow work."""
    from treebook.press.browser import with_chromium

    with_chromium(lambda _: None)


def _printed(site: Path) -> bytes:
    from treebook.press.browser import with_chromium
    from treebook.press.printing.pdf import print_book

    return with_chromium(lambda browser: print_book(browser, site))
