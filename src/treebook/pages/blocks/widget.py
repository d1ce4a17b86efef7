"""`<% widget %>` declares a widget on its own page; `<< widget("name") >>` embeds it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from treebook.errors import BookError
from treebook.pages.blocks.figure import Figure, described
from treebook.pages.page import Page, Section, Tag
from treebook.paths import DOCS


@dataclass(frozen=True)
class Widget:
    name: str
    data: Any
    fallback: Figure

    def web(self) -> Iterator[str]:
        yield from self.fallback.web()


def declare(page: Page, sections: list[Section]) -> Widget:
    name, data = sections[0].args
    return Widget(name, data, described(sections[0].kwargs.get("fallback"), sections))


def embed(page: Page, name: str) -> str:
    path = DOCS / "widgets" / f"{name}.md"
    if not path.exists():
        raise BookError(f"unknown widget {name}. Declare it in docs/widgets/{name}.md.")
    blocks = page.embed(path).blocks
    return "".join(page.add(block) for block in blocks if isinstance(block, Widget))


TAGS = {"widget": Tag(declare, inner=("alt",))}
FUNCTIONS = {"widget": embed}
