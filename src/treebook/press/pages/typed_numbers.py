"""Find numbers that an author typed where a computed one belongs, and code that never runs."""

import functools
import re
from collections.abc import Iterator

from jinja2 import nodes

NUMBER = re.compile(
    r"(?<![\w.])(?:\d*\.\d+|\d+[ \u00a0]?(?:\\?%|per ?cent\b)|\d[,\u202f]\d{3}|\d\d+)"
)

_YEAR = r"(?:19|20)\d\d(?![.,]?\d)"
# A count has its noun after it. After a year the phrase ends, or goes on with a small word.
_NO_NOUN = (
    r"(?!\s+(?!(?:an?|and|as|at|but|by|for|from|he|in|is|it|on|onwards|or|she|that|the|"
    r"they|to|under|was|we|were|when|with)\b)[a-z]|\s*%)"
)
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_PRODUCT = (
    "version|release|scikit-learn|sklearn|Python|pandas|NumPy|matplotlib|seaborn|WCAG|"
    "XGBoost|LightGBM|CatBoost|Pyodide"
)
_MORE = r"(?:,|,?\s+and|,?\s+or|\s+to|\s*[-–])\s*"

EXEMPT = re.compile(
    "|".join(
        [
            r"<%-?\s*raw\s*-?%>(?s:.*?)<%-?\s*endraw\s*-?%>",
            r"(?s:<<.*?>>|<%.*?%>|<#.*?#>|<!--.*?-->)",
            # Code that is only displayed, such as a shell command.
            r"^[ \t]*(?P<fence>```+|~~~+)(?s:.*?)^[ \t]*(?P=fence)[ \t]*$",
            # Addresses, anchors and attributes, but not the ones that readers are given.
            r"\]\([^)\s]*|https?://\S+|\{:? *[#.][a-zA-Z][-\w .#]*\}|&#?\w+;",
            r"\b(?!alt=|title=|aria-label=)(?<!-)[a-z-]+=\"[^\"\n]*\"",
            r"[\w./-]+\.(?:md|py|ipynb|csv|txt|html)\b",
            # The number of a heading, or of a chapter at the start of an item or a link.
            r"^[ \t]*(?:#+|[-*|])[ \t]*[\[*]*\d+\.[ \t]|\[\d+\.[ \t]",
            rf"\b[Cc]hapters?\s+\[?\d+(?:(?:\]\([^)]*\))?{_MORE}\[?\d\d?\b(?![.,]?\d))*",
            rf"(?:\b(?i:in|since|from|until|{_MONTH})\s+|\(|[A-Z][\w.]*(?: et al\.)?,\s+)"
            rf"{_YEAR}(?:{_MORE}{_YEAR})*+{_NO_NOUN}",
            rf"\b(?i:of|between)\s+{_YEAR}(?:{_MORE}{_YEAR})++{_NO_NOUN}",
            rf"\b(?i:{_PRODUCT})s?\s+\d+(?:\.\d+)*(?:{_MORE}\d+(?:\.\d+)+)*|\d+(?:\.\d+){{2,}}",
            # Names: B10 and float32 never look like numbers, but these do.
            r"\b(?:[A-Z]{2,}|Windows)-\d+\b|\bC4\.5\b|\bC5\.0\b",
        ]
    ),
    re.MULTILINE,
)


RAW = re.compile(r"<%-?\s*raw\s*-?%>.*?<%-?\s*endraw\s*-?%>|<#.*?#>", re.DOTALL)
FENCE = re.compile(r"(?ms)^[ \t]*(```+|~~~+)([^\n]*)\n.*?^[ \t]*\1[ \t]*$")
PYTHON = re.compile(r"[ {.]*(?:i?python3?|py3?|pycon)\b", re.IGNORECASE)
LIST_ITEM = re.compile(r"[ \t]*(\d+)\.[ \t]")

TYPED = (
    "typed number {}. Compute it in the lesson and use a placeholder, "
    "or mark a true constant as << const(...) >>."
)
NEVER_RUN = (
    "this Python is never run, so nothing checks it. Make it a sample of the lesson, "
    "or put it between <% raw %> and <% endraw %> if it is only to be read."
)


def _blanked(match: re.Match[str]) -> str:
    return " " + "\n" * match[0].count("\n")


def _without_list_numbers(text: str) -> str:
    """An item opens a paragraph or follows the one before. Any other is a wrapped line."""
    lines, last = text.split("\n"), None
    for at, line in enumerate(lines):
        if item := LIST_ITEM.match(line):
            above = lines[at - 1].strip() if at else ""
            if not above or above.endswith("%>") or int(item[1]) - 1 == last:
                lines[at], last = f"item {line[item.end() :]}", int(item[1])
    return "\n".join(lines)


def _in_text(text: str) -> Iterator[tuple[int, str]]:
    blanked = EXEMPT.sub(_blanked, _without_list_numbers(text))
    # In \times100 and x_{12} the digits are a number, though letters touch them.
    blanked = re.sub(r"\\[a-zA-Z]+|(?<![a-zA-Z0-9])_+", " ", blanked)
    for number, line in enumerate(blanked.split("\n"), start=1):
        for found in NUMBER.finditer(line):
            yield number, found[0]


def _tag_of(call: nodes.Call) -> str:
    is_tag = getattr(call.node, "name", "") == "_section"
    return str(getattr(call.args[0], "value", "")) if is_tag else ""


def _uncomputed(
    node: nodes.Node, even_a_digit: bool = False
) -> Iterator[tuple[int, str]]:
    """The numbers of an expression that names no value."""
    while isinstance(node, nodes.Filter) and node.node:
        node = node.node
    is_sum = isinstance(node, nodes.BinExpr | nodes.UnaryExpr) and not node.find(
        nodes.Name
    )
    for constant in node.find_all(nodes.Const) if is_sum else [node]:
        if isinstance(constant, nodes.Const):
            text = str(constant.value)
            if even_a_digit and text.isdigit():
                yield constant.lineno, text
            yield from ((constant.lineno, found) for _, found in _in_text(text))


def _in_template(node: nodes.Node) -> Iterator[tuple[int, str]]:
    """Numbers that hide in a placeholder: in quotes, or with nothing computed beside them."""
    if isinstance(node, nodes.Call) and getattr(node.node, "name", "") in {
        "const",
        "claim",
    }:
        return
    if (
        isinstance(node, nodes.Const)
        and isinstance(node.value, str)
        and " " in node.value
    ):
        yield from ((node.lineno, found) for _, found in _in_text(node.value))
    printed = node.nodes if isinstance(node, nodes.Output) else []
    for expression in [node.node] if isinstance(node, nodes.Assign) else printed:
        yield from _uncomputed(expression)
    if isinstance(node, nodes.Call) and _tag_of(node) == "ask":
        keywords = {keyword.key: keyword.value for keyword in node.kwargs}
        for key in [*node.args[3:4], *filter(None, [keywords.get("value")])]:
            yield from _uncomputed(key, even_a_digit=True)
        if isinstance(mistakes := keywords.get("mistakes"), nodes.Dict):
            for mistake in mistakes.items:
                # A mistake may well give nothing, or everything.
                if getattr(mistake.value, "value", None) not in (0, 1):
                    yield from _uncomputed(mistake.value)
    for child in node.iter_child_nodes():
        yield from _in_template(child)


def faults_in_template(template: nodes.Template) -> Iterator[tuple[int, str]]:
    return ((line, TYPED.format(found)) for line, found in _in_template(template))


@functools.lru_cache(maxsize=256)
def faults_in_text(text: str) -> set[tuple[int, str]]:
    """Return each fault with its line."""
    outside_raw = RAW.sub(_blanked, text)
    never_run = [
        (outside_raw.count("\n", 0, fence.start()) + 1, NEVER_RUN)
        for fence in FENCE.finditer(outside_raw)
        if PYTHON.match(fence[2])
    ]
    return {
        *((line, TYPED.format(found)) for line, found in _in_text(text)),
        *never_run,
    }
