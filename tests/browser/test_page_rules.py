"""The rules that hold on every page, checked in Chromium with one visit a page and screen."""

import gzip
from collections import Counter
from pathlib import Path

import pytest
from axe_support import WCAG, violations
from widget_support import LAPTOP

from treebook.book.paths import DOCS, this_book
from treebook.press.pages.source import page_paths

PAGES = [
    f"{path.relative_to(DOCS).with_suffix('').as_posix()}/".removesuffix("index/")
    for path in page_paths(this_book())
    if not this_book().is_deck(path)  # test_slides.py has their rules.
]
DESKTOP, PHONE = {"width": 1366, "height": 900}, {"width": 360, "height": 740}
MOST_BYTES = 300_000
# The header and the list of pages are the same everywhere, so axe reads them on a few pages.
NAVIGATION = [".md-header", ".md-sidebar--primary"]
WITH_NAVIGATION = ["", "chapters/01-how-a-tree-decides/", "widgets/forest-vote/"]
SIZE_RULES = ["target-size", "scrollable-region-focusable", "aria-command-name"]
FIGURE_FAULTS = (Path(__file__).parents[1] / "figure_faults.js").read_text()

WATCH_SHIFTS = """
window.shifts = [];
new PerformanceObserver((list) => {
  for (const { sources } of list.getEntries()) shifts.push(...sources.map((s) => s.node));
}).observe({ type: "layout-shift", buffered: true });
"""
SHIFTED = """shifts.filter((node) => document.querySelector("article").contains(node))
  .map((node) => (node.outerHTML ?? node.textContent).slice(0, 80))"""
PLACES = """() => {
  window.blocks ??= [...document.querySelectorAll("article > *")].filter((e) => e.offsetHeight);
  return blocks.map((block) => [block.offsetTop, block.textContent.trim().slice(0, 40)]);
}"""
FONTS_LOADED = (
    "Promise.all([...document.fonts].map((font) => font.load())).then(() => true)"
)
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
# Folded code stays shut: it is styled like all other code, and is slow to check.
UNFOLD = """document.querySelectorAll("article details:not(.tb-folded)")
  .forEach((part) => { part.open = true })"""
# To axe a drawing is one picture, yet its strokes are half of a chapter's elements.
EMPTY_THE_DRAWINGS = """document
  .querySelectorAll(".tb-drawing > svg > g:not(:has(a, [tabindex], [role]))")
  .forEach((strokes) => strokes.remove())"""
TALLER_THAN = """(window) => [...document.querySelectorAll(".widget-live:has(.widget-footer a)")]
  .filter((live) => live.offsetHeight + document.querySelector(".md-header").offsetHeight > window)
  .map((live) => live.parentElement.dataset.widget)"""
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
GROUND = "getComputedStyle(document.body).backgroundColor"


class Visit:
    """A page loaded with its scripts held back at first, to see what they move.

    The browser reports shifts on the first screen only. Comparing where each block lies
    before and after the scripts covers the rest.
    """

    def __init__(self, context, address):
        self.requests, self.errors, held = [], [], []
        context.on("request", lambda request: self.requests.append(request.url))
        context.on("console", self._note_message)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        page = self.page = context.new_page()
        page.add_init_script(WATCH_SHIFTS)
        page.route(
            "**/*.js",
            lambda route: route.continue_() if held is None else held.append(route),
        )
        page.goto(address, wait_until="commit")
        page.locator("footer.md-footer").wait_for(state="attached")
        page.wait_for_function(
            "[...document.querySelectorAll('link[rel=stylesheet]')].every((link) => link.sheet)"
        )
        page.evaluate(FONTS_LOADED)
        page.evaluate(NEXT_FRAME)
        before = page.evaluate(PLACES)
        waiting, held = held, None
        for route in waiting:
            route.continue_()
        page.wait_for_load_state("networkidle")
        pairs = zip(before, page.evaluate(PLACES), strict=True)
        moved = [old[1] for old, new in pairs if abs(old[0] - new[0]) > 1]
        self.shifted = page.evaluate(SHIFTED) + moved[:1]
        page.evaluate(UNFOLD)
        page.evaluate(NEXT_FRAME)

    def _note_message(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} {message.location['url']}")

    def violations(self, name, rules):
        """This comes last, since it spoils the page."""
        self.page.evaluate(EMPTY_THE_DRAWINGS)
        without = [] if name in WITH_NAVIGATION else NAVIGATION
        return violations(self.page, without=without, rules=rules)

    def faults(self):
        return {
            "console errors": self.errors,
            "layout shift": self.shifted,
            "sideways scroll": self.page.evaluate(SIDEWAYS),
            "figures": self.page.evaluate(
                f"() => {{{FIGURE_FAULTS} return figureFaults()}}"
            ),
        }


def weight(requests, site, site_url):
    names = {url.removeprefix(site_url) for url in requests if url.startswith(site_url)}
    files = [site / name for name in names - {"search/search_index.json"}]
    files = [file / "index.html" if file.is_dir() else file for file in files]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def assert_none(faults):
    assert not {rule: found for rule, found in faults.items() if found}


def test_the_rules_reach_every_built_page(site):
    built = {page.parent for page in site.rglob("index.html")}
    assert built - set(site.glob("slides/*")) == {site / page for page in PAGES}
    assert set(WITH_NAVIGATION) <= set(PAGES)


@pytest.mark.parametrize("name", PAGES, ids=lambda name: name or "home")
def test_on_a_desktop_in_the_light(name, browser, site, site_url):
    with browser.new_context(viewport=DESKTOP, color_scheme="light") as context:
        visit = Visit(context, site_url + name)
        page = visit.page
        size = name.startswith("chapters/") and weight(visit.requests, site, site_url)
        own = (site_url, "data:", "blob:")
        ids = page.evaluate("[...document.querySelectorAll('[id]')].map((e) => e.id)")
        assert page.evaluate(GROUND) == "rgb(255, 255, 255)"
        assert page.get_by_role("textbox", name="Search").is_visible()
        assert page.locator(".md-footer__link--prev").count() == (name != "")
        assert page.locator(".md-footer__link").count() >= 1
        assert_none(
            visit.faults()
            | {
                "requests elsewhere": [
                    u for u in visit.requests if not u.startswith(own)
                ],
                "too heavy": size > MOST_BYTES and size,
                "widgets taller than a laptop's window": page.evaluate(
                    TALLER_THAN, LAPTOP["viewport"]["height"]
                ),
                "repeated ids": [
                    one for one, times in Counter(ids).items() if times > 1
                ],
                "code with no copy button": page.locator(
                    "article pre:has(> code):not(:has([data-clipboard-target]))"
                ).count(),
                "axe": visit.violations(name, WCAG),
            }
        )


@pytest.mark.parametrize("name", PAGES, ids=lambda name: name or "home")
def test_on_a_phone_in_the_dark(name, browser, site_url):
    with browser.new_context(
        viewport=PHONE, color_scheme="dark", has_touch=True
    ) as context:
        visit = Visit(context, site_url + name)
        assert visit.page.evaluate(GROUND) == "rgb(22, 27, 32)"
        # The other rules do not depend on the theme or the width.
        rules = ["color-contrast", "link-in-text-block", *SIZE_RULES]
        assert_none(visit.faults() | {"axe": visit.violations(name, rules)})
