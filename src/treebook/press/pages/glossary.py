"""Terms that explain themselves: a page's first use of each gets the glossary's definition."""

import os
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.toc import slugify
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE, AtomicString

from treebook.press.pages.page import Page
from treebook.press.pages.source import read_source

ENTRY = re.compile(r"^(?P<terms>(?:[^\s:#].*\n)+): +(?P<text>.+(?:\n +\S.*)*)", re.M)
BLOCK_TAG = re.compile(r"<(/?)(?:div|section|figure|details|form|fieldset|label)\b")
PROSE = {"p", "ul", "ol", "li", "dl", "dd", "em", "blockquote"}
PAGE_LINK = re.compile(r"\]\((?!\w+:)([^)#]+\.md)(#[^)]*)?\)")

# A term this short is also an everyday word: "the default branch", "that leaves a gap". It is
# taken for the term only straight after a word that points at it, and not before a verb's object.
LONGEST_EVERYDAY_WORD = 6
POINTS_AT_IT = re.compile(
    r"(?:^|[^\w\s]|\d|\b(?:an?|the|each|every|any|no|its|their|whose|these|those|all|both|"
    r"same|one|two|three|four|five|ten|many|of|in|at|by|for|with|is|are))\s*$",
    re.IGNORECASE,
)
STARTS_AN_OBJECT = re.compile(
    r"\s+(?:an?|the|each|every|no|its|their|it|them|us|you|out|that|how|only)\b"
)


@dataclass(frozen=True)
class Entry:
    terms: tuple[str, ...]  # the name, then its other spellings
    definition: str

    @property
    def anchor(self) -> str:
        return slugify(self.terms[0], "-")

    def links(self, glossary: Path) -> list[tuple[Path, str]]:
        """The pages that the definition points to, each with its #anchor if it has one."""
        return [
            (Path(os.path.normpath(glossary.parent / file)), anchor)
            for file, anchor in PAGE_LINK.findall(self.definition)
        ]


def entries_of(markdown: str) -> list[Entry]:
    return [
        Entry(tuple(entry["terms"].splitlines()), " ".join(entry["text"].split()))
        for entry in ENTRY.finditer(markdown)
    ]


def _spellings(term: str) -> set[str]:
    """The term and its plural. One with a bracket is an everyday word, so never matches."""
    word = term.strip().lower()
    plural = re.sub(r"af$", "ave", re.sub(r"(?<=[^aeiou])y$", "ie", word))
    return {word, plural + ("es" if word.endswith(("s", "x", "ch")) else "s")}


def _spaced_freely(words: str) -> str:
    return r"\s+".join(map(re.escape, re.split(r"\s+", words)))


def _has_its_sense(found: re.Match[str]) -> bool:
    word, text = found[0], found.string
    if len(word) > LONGEST_EVERYDAY_WORD or not word[1:].islower():
        return True
    return bool(
        POINTS_AT_IT.search(text, max(0, found.start() - 20), found.start())
    ) and not STARTS_AN_OBJECT.match(text, found.end())


class _Finder:
    """Links each entry's first use, outside the section that defines it in bold."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = {
            spelling: entry
            for entry in entries
            for term in entry.terms
            for spelling in _spellings(term)
        }
        # Grouped by first letter, which makes the search several times as fast.
        ordered = sorted(
            self.entries, key=lambda spelling: (spelling[0], -len(spelling))
        )
        choices = "|".join(
            f"{re.escape(first)}(?:{'|'.join(_spaced_freely(s[1:]) for s in group)})"
            for first, group in groupby(ordered, key=lambda spelling: spelling[0])
        )
        self.pattern = re.compile(rf"(?<![\w-])(?:{choices})(?![\w-])", re.IGNORECASE)
        self.links: dict[Entry, Element] = {}
        self.just_defined: set[Entry | None] = set()

    def leave_alone(self, words: str | list[str]) -> None:
        """These mean something else on this page."""
        for word in words.split(",") if isinstance(words, str) else words:
            for spelling in _spellings(str(word)):
                self.entries.pop(spelling, None)

    def entries_in(self, text: str) -> set[Entry | None]:
        uses = filter(_has_its_sense, self.pattern.finditer(text))
        return {self._entry(found[0]) for found in uses}

    def mark(self, element: Element) -> None:
        children = list(element)
        element.text, parts = self._split(element.text)
        for child in children:
            if child.tag in PROSE:
                self.mark(child)
            elif child.tag == "strong":
                self.just_defined.add(self._entry(child.text or ""))
            child.tail, links = self._split(child.tail)
            parts += [child, *links]
        element[:] = parts

    def _entry(self, words: str) -> Entry | None:
        return self.entries.get(" ".join(words.lower().split()))

    def _split(self, text: str | None) -> tuple[str | None, list[Element]]:
        """The text before the first new term, then a link for each, with its tail."""
        if not text:
            return text, []
        links, between, start = [], [], 0
        for found in filter(_has_its_sense, self.pattern.finditer(text)):
            entry = self._entry(found[0])
            if entry and entry not in self.links and entry not in self.just_defined:
                link = self.links[entry] = Element("a", {"class": "tb-term"})
                link.text = found[0]
                links.append(link)
                between.append(text[start : found.start()])
                start = found.end()
        before, *tails = *between, text[start:]
        for link, tail in zip(links, tails, strict=True):
            link.tail = tail
        return before, links


def unneeded_terms(glossary: Path, left_out: set[Path], text: str) -> list[str]:
    """The anchors of the entries that only left-out pages teach, and `text` does not use."""
    if not glossary.exists():
        return []
    entries = entries_of(read_source(glossary).text)
    used = _Finder(entries).entries_in(text)
    return [
        slugify(term, "-")
        for entry in entries
        if (pages := {path for path, _ in entry.links(glossary)})
        and pages <= left_out
        and entry not in used
        for term in entry.terms
    ]


class Terms(Treeprocessor):
    def __init__(self, md: Markdown, page: Callable[[], Page | None]) -> None:
        super().__init__(md)
        self.page = page

    def run(self, root: Element) -> None:
        if (page := self.page()) is None or page.problems or page.is_deck:
            return
        glossary = page.project.glossary
        if page.source.path == glossary:
            # Spellings such as "held out" and "held-out" share an anchor. The first has it.
            terms = reversed(list(root.iter("dt")))
            anchors = {slugify("".join(term.itertext()), "-"): term for term in terms}
            for anchor, term in anchors.items():
                term.set("id", anchor)
            return
        if not glossary.exists() or not (
            entries := entries_of(page.load(glossary).markdown)
        ):
            return
        gone = page.selection.places
        finder = _Finder([e for e in entries if (glossary, e.anchor) not in gone])
        finder.leave_alone(page.source.meta.get("not_terms") or [])
        for element in self._prose(root):
            if element.tag == "h2":
                finder.just_defined.clear()
            else:
                finder.mark(element)
        if finder.links:
            root.append(
                self._definitions(finder.links, glossary, page.source.path.parent)
            )

    def _prose(self, root: Element) -> Iterator[Element]:
        """The running text and its section headings, but nothing inside a block."""
        depth = 0
        for element in root:
            if stashed := HTML_PLACEHOLDER_RE.fullmatch((element.text or "").strip()):
                html = str(self.md.htmlStash.rawHtmlBlocks[int(stashed[1])])
                depth += sum(-1 if end else 1 for end in BLOCK_TAG.findall(html))
            elif depth == 0 and element.tag in {*PROSE, "h2"}:
                yield element

    def _definitions(
        self, links: dict[Entry, Element], glossary: Path, folder: Path
    ) -> Element:
        def from_here(address: str) -> str:
            file, mark, anchor = address.partition("#")
            target = glossary.parent / file if file else glossary
            return (
                posixpath.relpath(target.as_posix(), folder.as_posix()) + mark + anchor
            )

        definitions = Element("aside", {"data-search-exclude": ""})
        for entry, link in links.items():
            name = f"term-{entry.anchor}"
            link.attrib |= {
                "href": from_here(f"#{entry.anchor}"),
                "aria-describedby": name,
            }
            attributes = {"id": name, "class": "tb-definition", "popover": "auto"}
            box = SubElement(definitions, "div", attributes)
            SubElement(box, "strong").text = AtomicString(entry.terms[0])
            SubElement(box, "p").text = entry.definition
        self.md.treeprocessors["inline"].run(definitions)
        for link in definitions.iter("a"):
            if "://" not in (address := link.get("href", "")):
                link.set("href", from_here(address))
        return definitions
