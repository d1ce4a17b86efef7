"""Replace the LaTeX that arithmatex has found with MathML."""

import copy
import difflib
import re
from collections.abc import Callable
from html import unescape
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor
from math_core import LatexError

from treebook.press.maths import mathml
from treebook.press.pages import marks
from treebook.press.pages.page import Page

TYPED_MATHS = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)
PUNCTUATED = re.compile(r"[,.;:?](?!\S)")
STACKED = re.compile("<m(?:frac|sup|subsup|sqrt|over|table)")


class Formulas(Treeprocessor):
    def __init__(self, md: Markdown, page: Callable[[], Page | None]) -> None:
        super().__init__(md)
        self.page = page

    def run(self, root: Element) -> None:
        if (page := self.page()) is None:
            return
        for element in root.findall(".//*[@class='arithmatex']"):
            # Arithmatex escapes the LaTeX for HTML and wraps it in \( \) or \[ \].
            latex, display = unescape(element.text or "")[2:-2], element.tag == "div"
            try:
                html = mathml(marks.in_latex(latex), display=display)
            except LatexError as error:
                page.problem(
                    f"bad LaTeX ({error}) in {' '.join(latex.split())}. Correct the formula.",
                    _line_of(latex, str(error), page.source.text),
                )
                continue
            # A search result shows bare text, in which a tenth would read "110".
            if STACKED.search(html):
                element.set("data-search-exclude", "")
            element.text = self.md.htmlStash.store(html)
            if not display and PUNCTUATED.match(element.tail or ""):
                _hold_punctuation(element)


def _hold_punctuation(span: Element) -> None:
    """A browser may break a line after a formula, even before a comma."""
    formula, tail = copy.copy(span), span.tail or ""
    span.attrib, span.text, span.tail = {"class": "tb-unbroken"}, None, tail[1:]
    formula.tail = tail[0]
    span.append(formula)


def _line_of(latex: str, error: str, text: str) -> int:
    """Find the typed formula most like the filled-in one, and in it the faulty command."""

    def likeness(typed: re.Match[str]) -> float:
        fixed = re.sub(r"<<.*?>>", "", typed[0].strip("$"))
        return difflib.SequenceMatcher(None, fixed, latex, autojunk=False).ratio()

    best = max(TYPED_MATHS.finditer(text), key=likeness, default=None)
    if best is None:
        return 1
    command = re.search(r"\\[a-zA-Z]+", error)
    offset = max(best[0].find(command[0]), 0) if command else 0
    return text.count("\n", 0, best.start() + offset) + 1
