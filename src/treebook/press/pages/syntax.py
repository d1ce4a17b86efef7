"""The template language: Jinja with delimiters that LaTeX does not use, plus block tags."""

import functools
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.parser import Parser
from jinja2.runtime import Context

from treebook.press.pages.page import Tag
from treebook.press.project import module

BUILT_IN = (
    "treebook.press.pages.blocks",
    "treebook.press.slides.reuse",
    "treebook.press.numbers",
)


@dataclass(frozen=True, eq=False)
class Language:
    tags: dict[str, Tag]
    page_functions: dict[str, Callable[..., Any]]
    environment: jinja2.Environment


def _modules(name: str) -> Iterator[ModuleType]:
    """A module, or the modules of a package."""
    yield (named := module(name))
    for inner in pkgutil.iter_modules(getattr(named, "__path__", [])):
        yield module(f"{name}.{inner.name}")


@functools.cache
def language(added: tuple[str, ...]) -> Language:
    """The press's language, with each added module's `TAGS`, `FUNCTIONS` and `__all__`."""
    tags: dict[str, Tag] = {}
    page_functions: dict[str, Callable[..., Any]] = {}
    filters: dict[str, Any] = {}
    for source in (each for name in (*BUILT_IN, *added) for each in _modules(name)):
        tags |= getattr(source, "TAGS", {})
        page_functions |= getattr(source, "FUNCTIONS", {})
        filters |= {
            name: getattr(source, name) for name in getattr(source, "__all__", ())
        }
    return Language(tags, page_functions, _environment(tags, filters))


def call(function: str, *args: nodes.Expr, line: int) -> nodes.Call:
    name = nodes.Name(function, "load", lineno=line)
    return nodes.Call(name, list(args), [], None, None, lineno=line)


def walk(root: nodes.Node) -> list[nodes.Node]:
    """A node and all below it, in the order of the text. Quicker than `find_all`."""
    found, waiting = [], [root]
    while waiting:
        found.append(node := waiting.pop())
        waiting += reversed([*node.iter_child_nodes()])
    return found


@jinja2.pass_context
def _show(context: Context, value: Any, place: tuple[int, str]) -> Any:
    """As a filter it compiles in half the time of a call."""
    return context["_show"](value, *place)


class BlockTags(Extension):
    """Parses a block into a call of `_block`, whose body calls `_section` at each tag."""

    table: dict[str, Tag]

    def parse(self, parser: Parser) -> nodes.Node:
        name, line = parser.stream.current.value, parser.stream.current.lineno
        ends = tuple(f"name:{tag}" for tag in (*self.table[name].inner, f"end{name}"))
        body: list[nodes.Node] = []
        while (tag := next(parser.stream)).value != f"end{name}":
            section = call(
                "_section",
                nodes.Const(tag.value),
                nodes.Const(tag.lineno),
                line=tag.lineno,
            )
            while parser.stream.current.type != "block_end":
                if parser.stream.look().type == "assign":
                    keyword = parser.stream.expect("name").value
                    parser.stream.skip()
                    section.kwargs.append(
                        nodes.Keyword(keyword, parser.parse_expression())
                    )
                else:
                    section.args.append(parser.parse_expression())
                if parser.stream.current.type != "block_end":
                    parser.stream.expect("comma")
            body += [
                nodes.Output([section], lineno=tag.lineno),
                *parser.parse_statements(ends),
            ]
        return nodes.CallBlock(call("_block", line=line), [], [], body).set_lineno(line)


class Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # A value named `items` or `values` must win over the dict's method.
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def _environment(tags: dict[str, Tag], filters: dict[str, Any]) -> Environment:
    made = Environment(
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
        extensions=[type("Tags", (BlockTags,), {"tags": set(tags), "table": tags})],
        optimized=False,  # A page runs once, so optimising it only delays the author.
    )
    made.filters |= filters | {"_show": _show}
    made.globals |= filters | {"zip": zip, "abs": abs, "min": min, "max": max}
    made.globals["const"] = lambda constant: constant
    return made
