"""Compile a page's template a part at a time, so that an edit compiles only its own part."""

import functools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import jinja2
from jinja2 import nodes

from treebook.press.pages.syntax import Language, call, walk
from treebook.press.pages.typed_numbers import faults_in_template
from treebook.press.pages.usage import Chain, outer_chains, terms

# A heading, or a block at the margin.
POSSIBLE_START = re.compile(r"^(?=## |<% (?:exercise|figure) )", re.MULTILINE)


@dataclass(frozen=True)
class Part:
    """Some whole lines of a page. They are counted from the part's own first line."""

    template: jinja2.Template
    chains: set[Chain]
    sets: set[str]
    faults: list[tuple[int, str]]
    has_macro: bool


def parts_of(text: str, spoken: Language) -> Iterator[tuple[int, Part]]:
    """Each part, after the number of lines above it."""
    start = above = 0
    for end in (found.start() for found in POSSIBLE_START.finditer(text, 1)):
        part = _compile(text[start:end], spoken)
        if isinstance(part, Part):  # Otherwise the cut may be inside a block.
            if part.has_macro:  # It sees what later lines set, if they are in its part.
                break
            yield above, part
            start, above = end, text.count("\n", 0, end)
    last = _compile(text[start:], spoken)
    if not isinstance(last, Part):
        raise jinja2.TemplateSyntaxError(str(last.message), above + last.lineno)
    yield above, last


@functools.lru_cache(maxsize=4096)
def _compile(text: str, spoken: Language) -> Part | jinja2.TemplateSyntaxError:
    try:
        tree = spoken.environment.parse(text)
        written = walk(tree)
        (named, sets), faults = outer_chains(tree), list(faults_in_template(tree))
        _explain_claims(written)
        _route_placeholders(written, text.split("\n"))
        tree.body.append(nodes.ExprStmt(call("_hand_on", line=1), lineno=1))
        template = spoken.environment.from_string(tree)
    except jinja2.TemplateSyntaxError as error:
        return error
    has_macro = any(isinstance(node, nodes.Macro) for node in written)
    return Part(template, named, sets, faults, has_macro)


def _route_placeholders(written: list[nodes.Node], lines: list[str]) -> None:
    """Send each through `_show`. Before one that calls a function, `_at` notes its line."""
    position = 0
    for output in (node for node in written if isinstance(node, nodes.Output)):
        routed: list[Any] = []
        for node in output.nodes:
            if isinstance(node, nodes.TemplateData):
                routed.append(node)
                continue
            position, line = position + 1, lines[node.lineno - 1]
            if any(isinstance(inner, nodes.Call) for inner in walk(node)):
                routed.append(call("_at", nodes.Const(node.lineno), line=node.lineno))
            place = nodes.Const((position, line[: len(line) - len(line.lstrip())]))
            routed.append(
                nodes.Filter(node, "_show", [place], [], None, None, lineno=node.lineno)
            )
        output.nodes = routed


def _explain_claims(written: list[nodes.Node]) -> None:
    """Tell each claim which of its line it is, and the values in its condition."""
    on_line: Counter[int] = Counter()
    for node in written:
        if not isinstance(node, nodes.Call) or len(node.args) != 1:
            continue
        if getattr(node.node, "name", "") == "claim":
            named = dict(terms(node.args[0]))
            roots = (nodes.Name(chain[0], "load") for chain in named.values())
            node.args += [
                nodes.Const(on_line[node.lineno]),
                call("_reach", nodes.Const(named), *roots, line=node.lineno),
            ]
            node.set_lineno(node.lineno)
            on_line[node.lineno] += 1
