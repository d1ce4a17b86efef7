"""Put the decks into a site: apart from its pages, and with reveal.js beside them."""

import contextlib
import logging
import re
import threading
from pathlib import Path

from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.pages import Page as SitePage

from treebook.press import cache
from treebook.press.edition import Edition
from treebook.press.errors import BookError
from treebook.press.pages.marks import unmarked
from treebook.press.pages.page import Page
from treebook.press.pages.published import write_file
from treebook.press.project import Project
from treebook.press.slides.deck import arrange

log = logging.getLogger("mkdocs.treebook")

TEMPLATES = Path(__file__).with_name("templates")
FOLDER = "assets/reveal"
REVEAL = ("dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js", "LICENSE")


def set_apart(project: Project, files: Files) -> None:
    for file in files.documentation_pages():
        if project.is_deck(project.docs / file.src_uri):
            file.inclusion = InclusionLevel.NOT_IN_NAV


def show_as_deck(page: SitePage, filled: Page) -> None:
    page.meta.update(template="deck.html", search={"exclude": True})
    # MkDocs looks for a title only at the very top, where a deck has its first slide.
    if title := re.search("^# (.*)", unmarked(filled.markdown), re.MULTILINE):
        page.meta.setdefault("title", title[1])
    arrange(filled)


def publish_reveal(site: Path, edition: Edition) -> None:
    """A preview goes without it if it cannot be had, and says so. A published book may not."""

    def in_background() -> None:
        with contextlib.suppress(OSError):  # The next build has emptied the folder.
            _write(site)

    if edition.is_served:
        threading.Thread(target=in_background, daemon=True).start()
    elif not _write(site) and edition.is_published:
        raise BookError("Published slides need reveal.js. See above.")


def _write(site: Path) -> bool:
    from treebook.press.vendor.packages import node_modules

    try:
        package = node_modules(cache.folder()) / "reveal.js"
    except (BookError, OSError) as error:
        log.info(f"Without reveal.js, each deck is one page to scroll through. {error}")
        return False
    for name in REVEAL:
        write_file(site / FOLDER / Path(name).name, package / name)
    return True
