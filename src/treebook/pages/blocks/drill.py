"""`<< drill("kind") >>`: a generated exercise, with its other versions ready in the page."""

import functools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from treebook import cache, sources
from treebook.errors import BookError
from treebook.pages.blocks.exercise import Exercise
from treebook.pages.page import TOKEN, Html, Page
from treebook.paths import DOCS, PACKAGE
from treebook.practice.catalogue import CHAPTER_OF, identifier
from treebook.render.text.numbers import listed

LIBRARIES = ("markdown", "pymdown-extensions", "math-core", "graphviz", "pygraphviz")


@dataclass(frozen=True)
class Drill(Exercise):
    """The first version is the exercise itself. `id` is the kind."""

    others: list[dict[str, Any]]

    @property
    def anchor(self) -> str:
        return f"drill-{self.id}"

    def web(self) -> Iterator[str]:
        yield from self.opening(
            f'data-drill="{self.id}" data-versions="{1 + len(self.others)}" '
            "data-search-exclude"
        )
        yield from self.body()
        yield Html(
            '</div><button type="button" class="tb-another">Another one</button>'
            '<script type="application/json" class="tb-versions">'
            f"{_bodies(self.id, self.others)}</script></section>"
        )


def wording_path(kind: str) -> Path:
    return DOCS / "drills" / f"{kind}.jinja"


def drill(page: Page, kind: str) -> str:
    # Wording is filled in like any page, and the page language imports this module.
    from treebook.pages.versions import worded

    if kind not in CHAPTER_OF:
        raise BookError(f"unknown drill {kind}. The kinds are {listed(CHAPTER_OF)}.")
    if any(isinstance(block, Drill) and block.id == kind for block in page.blocks):
        raise BookError(f"this page already has the drill {kind}. Remove one.")
    first, *others = page.value(f"drills.{identifier(kind)}")
    shown = worded(kind, first)

    def adopted(text: str) -> str:
        return TOKEN.sub(lambda token: page.add(shown.page.blocks[int(token[1])]), text)

    fields: dict[str, Any] = vars(shown.exercise) | {
        "label": "Drill",
        "question": adopted(shown.exercise.question),
        "answer": adopted(shown.exercise.answer),
    }
    return page.add(Drill(**fields, others=others))


def _bodies(kind: str, versions: list[dict[str, Any]]) -> str:
    """The HTML of each version, as JSON that is safe inside a script element."""
    from treebook.pages.versions import worded

    def convert() -> str:
        exercises = (worded(kind, values) for values in versions)
        bodies = [each.html(each.exercise.body()) for each in exercises]
        text = json.dumps(bodies, ensure_ascii=False)
        return text.replace("</", "<\\/").replace("<!--", "<\\u0021--")

    wording = sources.read(wording_path(kind))
    return cache.remember(
        cache.digest(_converter(), wording, json.dumps(versions)), convert
    )


@functools.cache
def _converter() -> str:
    # Page functions are found by name, so no import leads to them.
    roots = sorted([*PACKAGE.glob("pages/**/*.py"), *PACKAGE.glob("render/**/*.py")])
    return cache.digest(sources.code_digest(*roots), *map(version, LIBRARIES))


FUNCTIONS = {"drill": drill}
