"""The MkDocs plugin. It lives as long as the server does; the code it calls is reloaded."""

from typing import TYPE_CHECKING

from mkdocs.config import base
from mkdocs.config import config_options as option
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin

from treebook.press.edition import EDITION, Edition
from treebook.press.project import DEFAULTS

if TYPE_CHECKING:
    from treebook.press.site.live import LiveBook


class Options(base.Config):  # type: ignore[no-untyped-call]
    lessons = option.Type(str, default=DEFAULTS["lessons"])
    record = option.Type(str, default=DEFAULTS["record"])
    glossary = option.Type(str, default=DEFAULTS["glossary"])
    language = option.ListOfItems(option.Type(str), default=DEFAULTS["language"])
    data_sets = option.Type(str, default=DEFAULTS["data_sets"])
    python = option.Type(bool, default=DEFAULTS["python"])
    coding = option.Type(str, default=DEFAULTS["coding"])
    slides = option.Type(str, default=DEFAULTS["slides"])


class Plugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    live: "LiveBook | None" = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        if command == "serve":
            from treebook.press.site.live import LiveBook

            self.live = LiveBook()

    def on_config(self, config: MkDocsConfig) -> None:
        from treebook.press.site.steps import BookBuild

        edition = config.extra.pop(EDITION, Edition(is_served=self.live is not None))
        build = BookBuild(config, self.config, edition)
        config.plugins["treebook/steps"] = build
        if self.live:
            self.live.build = build

    def on_serve(self, server: LiveReloadServer, /, **_: object) -> None:
        if self.live:
            self.live.attach(server)
