"""Make the theme's search find names in code, read maths, and lead with where a term is taught."""

import functools
import json
import re
from collections import defaultdict
from html import escape, unescape
from pathlib import Path
from xml.etree import ElementTree

from treebook.press.pages.glossary import entries_of
from treebook.press.pages.source import read_source
from treebook.press.project import Project

THEMES_SEPARATOR = r"[\s\-]+"
# Punctuation ends a word too, or `loans.value_counts()` would be one. A decimal point does not.
SEPARATOR = r"""[\s\-,:;!?=+*/()\[\]{}"'`“”‘’]+|\.(?!\d)|&\w+;"""
# A match in a title counts a thousand times one in the text.
TAUGHT_BOOST = 1e5
# The theme multiplies the score of a page's opening by this, beside a section's.
OPENING_BOOST = 2.5

FORMULA = re.compile(
    r'(?P<before></p>\s*(?=<div))?<(span|div) class="arithmatex"[^>]*>\s*'
    r"(?P<math><math.*?</math>)\s*</\2>",
    re.DOTALL,
)
FOLDED_SAMPLE = re.compile(
    r'<details class="tb-folded(?! tb-support).*?</details>', re.DOTALL
)
# Most of a page's tags are in these, and the search takes long to pass over them.
WORDLESS = re.compile(r"<(svg|script)\b.*?</\1>", re.DOTALL)
TOKEN_MARKS = re.compile(r'<span class="[a-z]{1,2}\d?">([^<]*)</span>')
COMPOUND_NAME = re.compile(r"\b[A-Za-z]\w*(?:_|[a-z][A-Z])\w+")
SPACED = set("=≈≠<>≤≥+−×·→")
NEGATIVE = re.compile(r"(^|\(|[=≈] ) ?− ")
ONE_TERM = re.compile(r"[\d.,]+|[^\W\d]\w*|\([^()]*\)")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉", "_")
FORMS = {
    "mfrac": "{}/{}",
    "msub": "{}_{}",
    "msup": "{}^{}",
    "msubsup": "{}_{}^{}",
    "munder": "{}_{}",
    "munderover": "{}_{}^{}",
}


def searchable(html: str) -> str:
    """A page as the search should read it. A result shows bare text, a paragraph at a time."""

    def formula(found: re.Match[str]) -> str:
        # A displayed formula joins the paragraph that introduces it.
        text = escape(linear(found["math"]))
        return f" {text}</p>" if found["before"] else text

    def names(folded: re.Match[str]) -> str:
        found = COMPOUND_NAME.findall(re.sub("<[^>]*>", "", folded[0]))
        return f"<p><code>{' '.join(dict.fromkeys(found))}</code></p>{folded[0]}"

    html = TOKEN_MARKS.sub(r"\1", WORDLESS.sub("", html))
    # Or a table's cells would run on into the next paragraph.
    html = html.replace("<table", "<p><table").replace("</table>", "</table></p>")
    return _without_excluded(FOLDED_SAMPLE.sub(names, FORMULA.sub(formula, html)))


def _without_excluded(html: str) -> str:
    """The theme would read on from the end of the first `details` inside an excluded one."""
    kept, depth = [], 0
    for part in re.split(r"(</?details\b[^>]*>)", html):
        if part.startswith("<details") and (depth or "data-search-exclude" in part):
            depth += 1
        elif part == "</details>" and depth:
            depth -= 1
        elif not depth:
            kept.append(part)
    return "".join(kept)


@functools.lru_cache(maxsize=4096)
def linear(mathml: str) -> str:
    """A formula on one line. As bare text, a tenth would read "110"."""
    xml = re.sub(r"&\w+;", lambda entity: escape(unescape(entity[0])), mathml)
    text = " ".join(_line(ElementTree.fromstring(xml)).split())
    text = re.sub(r" (?=[),.])", "", text)
    text = re.sub(r"_\d+", lambda low: low[0].translate(LOWERED), text)
    return re.sub(r"\^2(?![\d.])", "²", NEGATIVE.sub(r"\1−", text))


def _line(element: ElementTree.Element) -> str:
    parts = [_line(child) + (child.tail or "") for child in element]
    if element.tag in FORMS:
        return FORMS[element.tag].format(*map(_grouped, parts)) + " "
    text = (element.text or "") + "".join(parts)
    if element.tag == "msqrt":
        return f"√{_grouped(text)}"
    if element.tag in ("mtr", "mspace") or (element.tag == "mo" and text in SPACED):
        return f" {text} "
    # MathML puts an invisible sign between a function's name and its argument.
    return text.replace("\u2061", " ")


def _grouped(text: str) -> str:
    text = text.strip()
    return text if len(text) < 2 or ONE_TERM.fullmatch(text) else f"({text})"


def complete_index(project: Project, site: Path) -> None:
    """Add to the index that the search plugin has just written, if there is one."""
    path = site / "search" / "search_index.json"
    if not path.exists():
        return
    index = json.loads(path.read_bytes())
    glossary = read_source(project.glossary).text if project.glossary.exists() else ""
    config, taught = index["config"], _taught(project, glossary)
    if config["separator"] == THEMES_SEPARATOR:
        config["separator"] = SEPARATOR
    config.setdefault("fields", {})["teaches"] = {"boost": TAUGHT_BOOST}
    for section in index["docs"]:
        if terms := taught.get(section["location"]):
            section["teaches"] = " ".join(terms)
            if "#" not in section["location"]:
                section["boost"] = section.get("boost", 1) / OPENING_BOOST
    path.write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")


@functools.lru_cache(maxsize=1)
def _taught(project: Project, glossary: str) -> dict[str, list[str]]:
    """The glossary's terms, under the address of the first page that each entry links to."""
    taught: dict[str, list[str]] = defaultdict(list)
    for entry in entries_of(glossary):
        for path, anchor in entry.links(project.glossary)[:1]:
            if path.is_relative_to(project.docs):
                for term in entry.terms:
                    words = re.sub(r" *\(.*\)", "", term)
                    # Said more often, "recall" outranks "precision-recall curve".
                    times = 4 if words.isalnum() else 1
                    taught[project.url_of(path) + anchor] += [words] * times
    return taught
