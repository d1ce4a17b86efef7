"""A page's notebook, and the links to what readers can take away."""

import os
from collections.abc import Iterable
from html import escape
from pathlib import Path

from mkdocs.utils import get_relative_url

from treebook.press.errors import BookError, place
from treebook.press.notebooks.writer import has_code, notebook_of
from treebook.press.pages.page import Page
from treebook.press.project import PDF_NAME

# The publishing workflow pushes the site's notebooks to this branch.
COLAB = "https://colab.research.google.com/github/{repository}/blob/notebooks/{name}"


def _link(address: str, text: str, attributes: str = "") -> str:
    return f'<a class="tb-notebook" href="{escape(address)}"{attributes}>{text}</a>'


def _has_notebook(page: Page) -> bool:
    """A deck has its chapter's name, and must not replace that chapter's notebook."""
    return not page.is_deck and has_code(page)


def check_notebook_name(page: Page, pages: Iterable[Page]) -> None:
    path = page.source.path
    for other in pages:
        is_namesake = other is not page and other.source.path.stem == path.stem
        if is_namesake and _has_notebook(other) and _has_notebook(page):
            raise BookError(
                f"{place(path, 1)}: this page and {place(other.source.path)} would share "
                f"the notebook {path.stem}.ipynb. Rename one of them."
            )


def add_downloads(html: str, page: Page, url: str, site: Path, has_pdf: bool) -> str:
    """Write the page's notebook, if it has code, and put the links under its title."""
    links = []
    if _has_notebook(page):
        name = f"{page.source.path.stem}.ipynb"
        (site / "notebooks").mkdir(parents=True, exist_ok=True)
        notebook = notebook_of(page, os.environ.get("TREEBOOK_SITE_URL", ""))
        (site / "notebooks" / name).write_text(notebook, encoding="utf-8")
        address = get_relative_url(f"notebooks/{name}", url)
        links.append(_link(address, "Download the notebook", " download"))
        if repository := os.environ.get("TREEBOOK_REPOSITORY"):
            links.append(
                _link(COLAB.format(repository=repository, name=name), "Open in Colab")
            )
    offers_pdf = not url or page.source.meta.get("offers_pdf")
    if offers_pdf and has_pdf:
        links.append(_link(get_relative_url(PDF_NAME, url), "The whole book as a PDF"))
    if not links:
        return html
    row = f'<p class="tb-notebooks" data-search-exclude>{" ".join(links)}</p>'
    return html.replace("</h1>", f"</h1>\n{row}", 1)
