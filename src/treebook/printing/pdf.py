"""Print the assembled book with Chromium."""

import io
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, Route
from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError

from treebook.printing.assemble import assemble

CREATOR = "treebook"
# Never fetched: every request is answered from the site's folder.
ADDRESS = "http://localhost/"

FILL_IN_PAGE_NUMBERS = """pages => {
  for (const gap of document.querySelectorAll(".page-number"))
    gap.textContent = pages[gap.hash.slice(1)];
}"""


def file_for(site: Path, url: str) -> Path:
    path = site / unquote(urlsplit(url).path).lstrip("/")
    return path / "index.html" if path.is_dir() else path


def print_book(browser: Browser, site: Path) -> bytes:
    html = assemble(site)

    def answer(route: Route) -> None:
        path = file_for(site, route.request.url)
        if route.request.url == ADDRESS:
            route.fulfill(body=html, content_type="text/html")
        elif path.is_file():
            route.fulfill(path=path)
        else:
            route.abort()

    with browser.new_context(
        java_script_enabled=False, color_scheme="light"
    ) as context:
        page = context.new_page()
        page.set_default_timeout(0)
        page.route("**", answer)
        page.emulate_media(media="print")
        page.goto(ADDRESS, wait_until="networkidle")
        # CSS cannot ask on which page an anchor falls, so print once to find out.
        draft = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
        numbers = {
            name.lstrip("/"): (draft.get_destination_page_number(target) or 0) + 1
            for name, target in draft.named_destinations.items()
        }
        page.evaluate(FILL_IN_PAGE_NUMBERS, numbers)
        final = page.pdf(
            prefer_css_page_size=True, print_background=True, outline=True, tagged=True
        )

    book, output = PdfWriter(io.BytesIO(final), incremental=True), io.BytesIO()
    book.add_metadata({"/Creator": CREATOR})
    book.write(output)
    return output.getvalue()


def is_our_pdf(path: Path) -> bool:
    try:
        metadata = PdfReader(path).metadata
    except PyPdfError:
        return False
    return metadata is not None and metadata.creator == CREATOR
