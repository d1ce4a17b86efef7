"""`<% widget %>` declares a widget on its own page; `<< widget("name") >>` embeds it.

    <% widget "name", data, fallback=shape, rounded={"gini": 4}, percent={"recall": 0} %>

Declared on any page outside `widgets/`, it is a moving figure with no page of its own.
The script `assets/js/widgets/name.js` gets `data` as JSON. Scripts round nothing: a number
under a key listed in `rounded`, `fixed` or `percent` arrives as {value, text, exact}.
"""

import dataclasses
import functools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from jinja2.utils import htmlsafe_json_dumps

from treebook.press import sources
from treebook.press.errors import BookError
from treebook.press.numbers import dp, is_exact, percent, written
from treebook.press.pages.blocks.figure import Figure, described
from treebook.press.pages.page import Html, Page, Section, Tag

Place = Literal["own page", "embedded", "inline"]
Printer = Callable[[float], tuple[str, bool]]

IMPORT = re.compile(r"""\bfrom\s+["'](\.[^"']+)["']""")
STYLES: dict[str, Callable[[int, float], tuple[str, bool]]] = {
    "rounded": lambda places, value: (written(value, places), is_exact(value, places)),
    "fixed": lambda places, value: (dp(value, places), is_exact(value, places)),
    "percent": lambda places, value: (
        percent(value, places),
        is_exact(value * 100, places),
    ),
}


@functools.lru_cache(maxsize=2**15, typed=True)
def _printed(style: str, places: int, value: float) -> tuple[str, bool]:
    """Each edit to a chapter prints its widgets' thousands of numbers again."""
    return STYLES[style](places, value)


@dataclass(frozen=True)
class Widget:
    name: str
    data: Any
    fallback: Figure
    assets: str
    place: Place
    stylesheets: tuple[str, ...]  # inside assets/css
    own_page: str = ""  # its address, from a page that embeds the widget

    def plain(self) -> Iterator[Figure]:
        yield self.fallback

    def _footer(self) -> str:
        if self.place == "inline":
            return ""
        link = (
            f'<a href="{self.own_page}">Open on its own page</a>'
            if self.own_page
            else ""
        )
        return (
            f'<div class="widget-footer">{link}'
            '<button type="button" class="widget-enlarge">Full screen</button></div>'
        )

    def web(self) -> Iterator[str]:
        name, assets = self.name, self.assets
        data = htmlsafe_json_dumps(self.data, separators=(",", ":"), sort_keys=True)
        wide = " widget-page" if self.place == "own page" else ""
        links = "".join(
            f'<link rel="stylesheet" href="{assets}/css/{sheet}">'
            for sheet in self.stylesheets
        )
        yield Html(
            f'<figure class="tb-figure widget{wide}" '
            f'data-widget="{name}">{links}'
            '<div class="widget-live tb-screen-only" data-search-exclude>'
            '<div class="widget-stage"></div>'
            f'<p class="unseen" role="status"></p>{self._footer()}</div>'
            f'<div class="widget-fallback">{self.fallback.art()}</div>'
            f'<script type="application/json" class="widget-data">{data}</script>'
            # Browsers refuse modules to a page opened from disk; the figure then stands in.
            f'<script type="module" src="{assets}/js/widgets/{name}.js" '
            "onerror=\"this.parentNode.classList.add('widget-failed')\"></script>"
            "<figcaption>"
        )
        yield self.fallback.caption
        yield Html("</figcaption></figure>")


def with_texts(
    data: Any, printers: dict[str, Printer], printer: Printer | None = None
) -> Any:
    """Give each number under one of the printers' keys its printed form."""
    if isinstance(data, dict):
        return {
            key: with_texts(item, printers, printers.get(key, printer))
            for key, item in data.items()
        }
    if isinstance(data, list | tuple):
        return [with_texts(item, printers, printer) for item in data]
    if printer and isinstance(data, int | float):
        text, exact = printer(data)
        return {"value": data, "text": text, "exact": exact}
    return data


def modules_of(script: Path) -> set[Path]:
    """A script and every script that it imports, directly or not."""
    found, waiting = set(), [script.resolve()]
    while waiting:
        module = waiting.pop()
        if module not in found and module.is_file():
            found.add(module)
            addresses = IMPORT.findall(sources.read(module))
            waiting += [(module.parent / address).resolve() for address in addresses]
    return found


def stylesheets(page: Page, name: str) -> tuple[str, ...]:
    """The styles of the kit's modules that the widget uses, and then its own."""
    assets = page.project.docs / "assets"
    modules = modules_of(assets / "js" / "widgets" / f"{name}.js")
    kit = [f"widgets/kit/{m.stem}.css" for m in modules if m.parent.name == "kit"]
    return (
        *sorted(sheet for sheet in kit if (assets / "css" / sheet).exists()),
        *(["widget-slides.css"] if page.is_deck else []),
        f"widgets/{name}.css",
    )


def declare(page: Page, sections: list[Section]) -> Widget:
    if len(sections[0].args) != 2:
        raise BookError('write <% widget "name", data, fallback=shape %>.')
    name, data = sections[0].args
    options = dict(sections[0].kwargs)
    fallback = described(page, options.pop("fallback", None), sections)
    if unknown := options.keys() - STYLES.keys():
        raise BookError(
            f"a widget has no option {min(unknown)}. Use {', '.join(STYLES)}."
        )
    for file in (f"js/widgets/{name}.js", f"css/widgets/{name}.css"):
        if not (page.project.docs / "assets" / file).exists():
            raise BookError(f"the widget {name} needs the file docs/assets/{file}.")
    printers: dict[str, Printer] = {
        key: functools.partial(_printed, style, places)
        for style, keys in options.items()
        for key, places in keys.items()
    }
    place: Place = "own page" if page.source.path.parent.name == "widgets" else "inline"
    return Widget(
        name,
        with_texts(data, printers),
        fallback,
        page.address("assets"),
        place,
        stylesheets(page, name),
    )


def embed(page: Page, name: str) -> str:
    path = page.project.docs / "widgets" / f"{name}.md"
    if not path.exists():
        raise BookError(f"unknown widget {name}. Declare it in docs/widgets/{name}.md.")
    assets = page.address("assets")
    own_page = "" if page.is_deck else page.address(path)
    return "".join(
        page.add(
            dataclasses.replace(
                block,
                assets=assets,
                place="embedded",
                stylesheets=stylesheets(page, block.name),
                own_page=own_page,
            )
        )
        for block in page.embed(path).blocks
        if isinstance(block, Widget)
    )


TAGS = {"widget": Tag(declare, inner=("alt",))}
FUNCTIONS = {"widget": embed}
