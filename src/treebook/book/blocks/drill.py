"""`<< drill("kind") >>`: a generated exercise that offers other versions of itself."""

import functools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from treebook.book.drills.catalogue import CHAPTER_OF, identifier
from treebook.book.paths import DOCS
from treebook.press import cache, sources
from treebook.press.errors import BookError
from treebook.press.later import Later
from treebook.press.numbers import listed
from treebook.press.pages.blocks.exercise import Exercise
from treebook.press.pages.page import TOKEN, Html, Page
from treebook.press.project import PACKAGE

LIBRARIES = ("markdown", "pymdown-extensions", "math-core", "pygraphviz")


@dataclass(frozen=True)
class Drill(Exercise):
    """The first version is the exercise itself. `id` is the kind."""

    versions: list[dict[str, Any]]

    @property
    def anchor(self) -> str:
        return f"drill-{self.id}"

    def web(self) -> Iterator[str]:
        yield from self.opening(
            f'data-drill="{self.id}" data-versions="{len(self.versions)}" '
            "data-search-exclude"
        )
        yield from self.body()
        yield Html(
            '</div><footer><button type="button" class="tb-another">Another one</button>'
            '<span class="tb-unloaded" role="alert"></span></footer></section>'
        )

    def files(self) -> dict[str, Later]:
        """The other versions load only when a reader wants one."""
        wording = sources.read(wording_path(self.id))
        key = cache.digest(_converter(), wording, json.dumps(self.versions))
        make = functools.partial(_bodies, self.id, self.versions)
        return {f"assets/drills/{self.id}.json": Later(key, make)}


def _bodies(kind: str, versions: list[dict[str, Any]]) -> str:
    """The HTML of each version, as a JSON list."""
    from treebook.book.drills.wording import worded

    exercises = (worded(kind, values) for values in versions)
    bodies = [each.html(each.exercise.body()) for each in exercises]
    return json.dumps(bodies, ensure_ascii=False)


def wording_path(kind: str) -> Path:
    return DOCS / "drills" / f"{kind}.jinja"


def drill(page: Page, kind: str) -> str:
    # Wording is filled in like any page, and the page language imports this module.
    from treebook.book.drills.wording import worded

    if kind not in CHAPTER_OF:
        raise BookError(f"unknown drill {kind}. The kinds are {listed(CHAPTER_OF)}.")
    if any(isinstance(block, Drill) and block.id == kind for block in page.blocks):
        raise BookError(f"this page already has the drill {kind}. Remove one.")
    versions = page.value(f"drills.{identifier(kind)}")
    shown = worded(kind, versions[0])

    def adopted(text: str) -> str:
        return TOKEN.sub(lambda token: page.add(shown.page.blocks[int(token[1])]), text)

    fields: dict[str, Any] = vars(shown.exercise) | {
        "label": "Drill",
        "question": adopted(shown.exercise.question),
        "answer": adopted(shown.exercise.answer),
    }
    return page.add(Drill(**fields, versions=versions))


@functools.cache
def _converter() -> str:
    roots = [PACKAGE / name for name in ("press", "book", "shapes")]
    return cache.digest(sources.code_digest(*roots), *map(version, LIBRARIES))


FUNCTIONS = {"drill": drill}
