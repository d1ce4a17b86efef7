"""The press's steps in one MkDocs build."""

import contextlib
import gc
import logging
import re
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

import jinja2
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as SitePage

from treebook.press import sources
from treebook.press.edition import Edition
from treebook.press.errors import BookError
from treebook.press.in_page.publish import Needs, needs_of, publish_python
from treebook.press.later import Backlog
from treebook.press.pages.changes import ChangeReport
from treebook.press.pages.extension import Book
from treebook.press.pages.page import Page
from treebook.press.pages.published import write_file, write_files
from treebook.press.pages.source import Source
from treebook.press.pages.template import fill_with_marks
from treebook.press.project import project_of
from treebook.press.record.results import gather
from treebook.press.site import search, theme
from treebook.press.site.contents import write_contents
from treebook.press.site.downloads import add_downloads, check_notebook_name
from treebook.press.site.lab import as_notebook
from treebook.press.site.links import BrokenLinks
from treebook.press.site.selecting import select
from treebook.press.slides.publish import publish_reveal, set_apart, show_as_deck

log = logging.getLogger("mkdocs.treebook")

MOST_CHANGES_LOGGED = 20


class BookBuild(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """A build stops on any problem. A server shows the problem on the page and goes on."""

    def __init__(
        self, site: MkDocsConfig, options: Mapping[str, Any], edition: Edition
    ) -> None:
        self.site, self.edition = site, edition
        # A build makes many small objects that last, so collecting often only wastes time.
        gc.set_threshold(50_000)
        try:
            self.project = project_of(Path(site.config_file_path), site, options)
            self.results = gather(self.project)
        except BookError as error:
            raise PluginError(str(error)) from error
        self.pages: dict[Path, Page] = {}
        self.files_read: dict[Path, set[Path]] = {}
        self.problems: list[str] = []
        self.published: set[Needs] = set()
        self.backlog: Backlog | None = Backlog()  # for the first pass over the pages
        self.links = BrokenLinks(self.project.docs)
        self.book = Book()
        theme.complete(site, self.book)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        set_apart(self.project, files)
        try:
            self.selection = select(files, config, self.results)
        except BookError as error:
            raise PluginError(str(error)) from error
        theme.add_assets(files, config)

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.nav, self.files = nav, files

    # First, so that the checks see what the author wrote and other plugins see the numbers.
    @event_priority(100)
    def on_page_markdown(
        self, markdown: str, /, *, page: SitePage, config: MkDocsConfig, files: Files
    ) -> str:
        self.book.page, file = None, page.file
        if file.generated_by or not file.src_uri.endswith(".md"):
            return markdown
        path = self.project.docs / file.src_uri
        sources.files_read.clear()
        front_matter = "\n" * (file.content_string.count("\n") - markdown.count("\n"))
        source = Source(path, dict(page.meta), front_matter + markdown)
        self.pages[path] = fill_with_marks(source, self.results)
        if self.project.is_deck(path):
            show_as_deck(page, self.pages[path])
        if path not in self.selection.pages:
            self.pages[path].selection = self.selection
        return self.book.open(self.pages[path])

    @event_priority(100)
    def on_page_content(
        self, html: str, /, *, page: SitePage, config: MkDocsConfig, files: Files
    ) -> str:
        filled, self.book.page = self.book.page, None
        if filled is None:
            return html
        try:
            if not filled.problems:
                html = self._published(html, filled, page.url)
        except BookError as error:
            filled.problems.append(str(error))
        self.files_read[filled.source.path] = {filled.source.path, *sources.files_read}
        if filled.problems:
            self.problems += filled.problems
            page.present_anchor_ids = page.links_to_anchors = None
            problems = escape("\n".join(dict.fromkeys(filled.problems)))
            return (
                "<h1>This page cannot be built</h1>"
                f'<pre style="white-space: pre-wrap">{problems}</pre>'
            )
        # MkDocs does not see the anchors inside blocks.
        page.present_anchor_ids = set(re.findall(r' id="([^"]+)"', html))
        return html

    def _published(self, html: str, page: Page, url: str) -> str:
        folder = Path(self.site.site_dir)
        if page.source.meta.get("lab"):
            html = as_notebook(html, page)
        write_files(page, folder, self.backlog)
        html = theme.with_named_listings(html)
        check_notebook_name(page, self.pages.values())
        return add_downloads(html, page, url, folder, self.edition.has_pdf)

    @event_priority(-100)
    def on_env(
        self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files
    ) -> None:
        self.env = env
        self.report_results()

    def on_post_template(
        self, html: str, /, *, template_name: str, config: MkDocsConfig
    ) -> str:
        is_404 = template_name == "404.html"
        return theme.not_found_page(html, config) if is_404 else html

    # The search plugin reads the page between these two.
    @event_priority(1)
    def _before_search(self, context: Any, /, *, page: SitePage, **_: Any) -> None:
        self.content, page.content = page.content, search.searchable(page.content or "")

    @event_priority(-1)
    def _after_search(self, context: Any, /, *, page: SitePage, **_: Any) -> None:
        page.content = self.content

    on_page_context = CombinedEvent(_before_search, _after_search)

    def write_indexes(self) -> None:
        search.complete_index(self.project, Path(self.site.site_dir))
        write_contents(self.project, self.site, self.nav, self.pages)

    # After the search plugin has written its index.
    @event_priority(-1)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.write_indexes()
        self.publish_python()
        if any(page.is_deck for page in self.pages.values()):
            with self.noting_problems():
                publish_reveal(Path(self.site.site_dir), self.edition)
        for path, later in self.backlog or ():
            with self.noting_problems():
                write_file(path, later.text())
        self.close_backlog()
        self.stop_if(self.log_problems())

    def on_build_error(self, *, error: Exception) -> None:
        self.close_backlog()

    def close_backlog(self) -> None:
        if self.backlog:
            self.backlog.close()
            self.backlog = None

    @contextlib.contextmanager
    def noting_problems(self) -> Iterator[None]:
        try:
            yield
        except BookError as error:
            self.problems.append(str(error))

    def publish_python(self, afresh: bool = False) -> None:
        """Only when the pages need something new, so that a prose edit copies nothing."""
        needs = needs_of(self.pages.values())
        if afresh or needs != self.published:
            self.published, folder = needs, Path(self.site.site_dir)
            with self.noting_problems():
                publish_python(self.project, needs, folder, self.edition)

    def report_results(self) -> None:
        """What must be rewritten comes first, and then what has changed."""
        self.problems += self.results.errors.values()
        count = self.log_problems()
        if self.results.changes:
            report = ChangeReport(self.results, list(self.pages.values()))
            level = logging.INFO if self.edition.is_served else logging.WARNING
            log.log(level, report.text_of_changes(MOST_CHANGES_LOGGED))
        self.stop_if(count)

    def log_problems(self) -> int:
        problems = dict.fromkeys(self.problems + self.links.problems)
        self.problems, self.links.problems = [], []
        if problems:
            log.error("\n".join(problems))
        return len(problems)

    def stop_if(self, problems: int) -> None:
        if problems and not self.edition.is_served:
            raise PluginError(
                f"Problems to correct, at the top of this log: {problems}."
            )
