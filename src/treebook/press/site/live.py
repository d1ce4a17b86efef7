"""The rebuild loop of `mkdocs serve`: only the pages that an edit touches, and never stale."""

import gc
import importlib.util
import logging
import sys
import time
import traceback
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.livereload import LiveReloadServer

from treebook.press import sources
from treebook.press.project import PACKAGE
from treebook.press.site import internals
from treebook.press.site.watch import Edits, on_possible_edit

if TYPE_CHECKING:
    from treebook.press.site.steps import BookBuild

log = logging.getLogger("mkdocs.treebook")


class LiveBook:
    build: "BookBuild"

    def __init__(self) -> None:
        # Made before the first build, so that a save during that build is noticed.
        self.edits = Edits()
        self.pages: set[Path] = set()
        self.broken = False

    def attach(self, server: LiveReloadServer) -> None:
        self.server, self.build_all = server, server.builder
        internals.take_over(server, self.rebuild)
        self.settle()

        def look(saved: set[Path]) -> None:
            self.edits.watch(
                [*internals.watched_paths(server), *self.own_folders()],
                self.build.results.input_paths,
            )
            if self.edits.look(saved):
                internals.ask_for_rebuild(server)

        on_possible_edit(look, [self.build.project.docs, self.build.project.lessons])

    def own_folders(self) -> list[Path]:
        project = self.build.project
        site: Any = self.build.site
        others = [
            site.theme.custom_dir,
            *(hook.__file__ for hook in site.hooks.values()),
        ]
        modules = self.book_modules().values()
        return [
            *(project.lessons, project.record, PACKAGE),
            *(Path(other).resolve() for other in others if other),
            *(path for path in modules if PACKAGE not in path.parents),
        ]

    def book_modules(self) -> dict[str, Path]:
        """The press's and the book's modules that this process has imported."""
        project = self.build.project
        named = filter(None, [*project.language, project.coding])
        tops = {PACKAGE.name, *(name.split(".")[0] for name in named)}
        return {
            name: Path(file)
            for name, module in list(sys.modules.items())
            if name.partition(".")[0] in tops
            and (file := getattr(module, "__file__", None))
        }

    def rebuild(self) -> None:
        start = time.monotonic()
        edited, same_files = self.edits.take()
        if not edited:
            return
        is_code = not edited.isdisjoint(self.book_modules().values())
        try:
            if (
                same_files
                and not (self.broken or is_code)
                and self.rebuild_pages(edited)
            ):
                seconds = time.monotonic() - start
                log.info(f"Rebuilt the edited pages in {seconds:.2f} seconds")
                return
            self.pages |= set(Path(self.server.root).rglob("*.html"))
            if self.broken or is_code:
                self.forget_code()
            gc.unfreeze()
            self.build_all()
            self.settle()
            self.broken = False
        except (Exception, SystemExit):
            self.broken = True
            self.show_everywhere(traceback.format_exc(limit=-3))

    def rebuild_pages(self, edited: set[Path]) -> bool:
        """Rebuild only what is made from these files. Say no if that is not enough."""
        from treebook.press.record.results import gather
        from treebook.press.slides.reuse import outdated

        build, before = self.build, self.build.results
        docs = build.project.docs
        copied = {docs / file.src_uri for file in build.files.media_files()}
        known = before.input_paths.union(*build.files_read.values()) - copied
        if not edited <= known or not internals.pages_stand_alone(build.site):
            return False
        if recomputed := not edited.isdisjoint(before.input_paths):
            build.results = gather(build.project, before)
        changed = set(build.results.changed_since(before))
        stale = {
            path
            for path, page in build.pages.items()
            if build.files_read[path] & edited or page.depends_on(changed)
        }
        if not (self.write_again(stale) and self.write_again(outdated(build.pages))):
            return False
        build.write_indexes()
        build.publish_python(afresh=recomputed)
        (build.report_results if recomputed else build.log_problems)()
        return True

    def write_again(self, paths: set[Path]) -> bool:
        build = self.build
        pages = [
            file.page
            for file in build.files
            if file.page and build.project.docs / file.src_uri in paths
        ]
        return not pages or internals.rebuild_pages(
            pages, build.site, build.files, build.nav, build.env
        )

    def settle(self) -> None:
        from treebook.press.record.compute import workers

        workers()
        # Left to scan the whole loaded book, the collector doubles the time of some edits.
        gc.collect()
        gc.freeze()

    def forget_code(self) -> None:
        if compute := sys.modules.get("treebook.press.record.compute"):
            compute.stop_workers()
        modules = self.book_modules()
        for source in {*modules.values(), *sources.files_in(PACKAGE)}:
            if source.suffix == ".py":
                compiled = importlib.util.cache_from_source(str(source))
                sources.drop_stale_bytecode(source, Path(compiled))
        for name in modules:
            del sys.modules[name]
        importlib.invalidate_caches()

    def show_everywhere(self, error: str) -> None:
        """Replace every page, so that no browser goes on showing the last good numbers."""
        log.error(error)
        for path in self.pages | set(Path(self.server.root).rglob("*.html")):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(
                '<!doctype html><meta charset="utf-8"><title>Error</title><body>'
                f"<h1>The book cannot be built</h1><pre>{escape(error)}</pre>"
                "<p>Correct this and save. The page will reload.</p></body>",
                encoding="utf-8",
            )
