"""Fill in a page's placeholders, and collect all that is wrong with it."""

import contextlib
import dataclasses
import difflib
import functools
import operator
import re
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2
from jinja2.runtime import Context

from treebook.press.errors import BookError
from treebook.press.numbers import is_exact, num
from treebook.press.pages import marks
from treebook.press.pages.compiling import Part, parts_of
from treebook.press.pages.page import TOKEN, FailedLesson, Page, Section
from treebook.press.pages.source import Source, read_source
from treebook.press.pages.syntax import language
from treebook.press.pages.typed_numbers import faults_in_text
from treebook.press.pages.usage import Chain, named_values
from treebook.press.record.results import Results

SECTION_BREAK = re.compile("\ue012(\\d+)\ue013")
LONGEST_BARE_FLOAT = 6

# A placeholder's part and its position there, and how often it has been printed before.
Position = tuple[int, int]
Printing = tuple[Position, int]


def fill(path: Path, results: Results) -> Page:
    """Fill in a page. Its problems are listed on it, not raised."""
    return _fill(read_source(path), results, results.values).page


def fill_with_marks(source: Source, results: Results) -> Page:
    """Fill in a page twice, to mark what the accepted values would print differently."""
    page = _fill(source, results, results.values).page
    if not any(
        change.concerns(name) for change in results.changes for name in page.shows
    ):
        return page
    accepted = _fill(source, results, _overlay(results.accepted, results.values))
    return _fill(source, results, results.values, accepted).page


def _overlay(accepted: Any, current: Any) -> Any:
    """The accepted values, with current ones for names that are new."""
    if isinstance(accepted, dict) and isinstance(current, dict):
        return {
            key: _overlay(accepted.get(key, new), new) for key, new in current.items()
        }
    return accepted


def _reach(named: dict[str, Chain], *roots: Any) -> dict[str, Any]:
    """A condition may name a value only on a branch that it does not take."""
    reached = {}
    for (name, (_, *keys)), root in zip(named.items(), roots, strict=True):
        with contextlib.suppress(LookupError, TypeError, jinja2.UndefinedError):
            reached[name] = functools.reduce(operator.getitem, keys, root)
    return reached


class _Filling:
    """One run of a page's template."""

    def __init__(self, page: Page, accepted: "_Filling | None") -> None:
        self.page, self.accepted = page, accepted
        self.language = language(page.project.language)
        self.sections: list[Section] = []
        self.printed: dict[Printing, str] = {}
        self.times: Counter[Position] = Counter()
        self.lines_above = 0  # the part that is being filled in
        self.names: dict[str, Any] = {
            **page.values,
            **self.language.environment.globals,
            **page.values.get(page.source.lesson, {}),
            **{
                name: functools.partial(use, page)
                for name, use in self.language.page_functions.items()
            },
            "_at": self.at,
            "_reach": _reach,
            "_show": self.show,
            "_section": self.section,
            "_block": self.block,
            "_hand_on": self.hand_on,
        }

    def render(self, lines_above: int, part: Part) -> str:
        self.lines_above = lines_above
        return part.template.render(self.names)

    @jinja2.pass_context
    def hand_on(self, context: Context) -> None:
        """Keep what one part has set, for the next."""
        self.names |= context.vars

    def at(self, line: int) -> str:
        self.page.line = self.lines_above + line
        return ""

    def show(self, value: Any, in_part: int, indent: str) -> str:
        text = _printed(value)
        if SECTION_BREAK.fullmatch(text):
            return text
        if TOKEN.fullmatch(text):
            self.compare_last_block()
            return text
        position = (self.lines_above, in_part)
        printing = (position, self.times[position])
        self.times[position] += 1
        self.printed[printing] = text
        if self.accepted and (old := self.accepted.printed.get(printing, text)) != text:
            text = marks.marked(text, old)
        return text.replace("\n", f"\n{indent}")

    def section(self, tag: str, line: int, /, *args: Any, **kwargs: Any) -> str:
        for argument in (*args, *kwargs.values()):
            if isinstance(argument, jinja2.Undefined):
                str(argument)
        self.sections.append(Section(tag, self.lines_above + line, args, kwargs))
        return f"\ue012{len(self.sections) - 1}\ue013"

    def block(self, caller: Callable[[], str]) -> str:
        _, *parts = SECTION_BREAK.split(caller())
        sections = [self.sections[int(number)] for number in parts[::2]]
        opening = self.page.source.text.split("\n")[sections[0].line - 1]
        indent = opening[: len(opening) - len(opening.lstrip())]
        sections = [
            dataclasses.replace(
                section, text=re.sub(f"(?m)^{indent}", "", text).strip()
            )
            for section, text in zip(sections, parts[1::2], strict=True)
        ]
        self.page.line = sections[0].line
        token = self.page.add(
            self.language.tags[sections[0].tag].build(self.page, sections)
        )
        self.compare_last_block()
        return f"{indent}{token}\n"

    def compare_last_block(self) -> None:
        last = len(self.page.blocks) - 1
        if (
            self.accepted
            and self.accepted.page.blocks[last : last + 1] != self.page.blocks[last:]
        ):
            self.page.changed_blocks.add(last)


def _printed(value: Any) -> str:
    if isinstance(value, float):
        if not is_exact(value, LONGEST_BARE_FLOAT):
            raise BookError(f"say how to round {value}, for example with '| dp(2)'.")
        return num(value, LONGEST_BARE_FLOAT)
    if (
        value is None
        or isinstance(value, dict)
        or (callable(value) and _is_defined(value))
    ):
        raise BookError(
            f"this placeholder gives {str(value)[:60]}. Name one value in it."
        )
    return str(value)


def _is_defined(value: object) -> bool:
    return not isinstance(value, jinja2.Undefined)


def _fill(
    source: Source,
    results: Results,
    values: dict[str, Any],
    accepted: _Filling | None = None,
) -> _Filling:
    def load(path: Path) -> Page:
        other = _fill(read_source(path), results, values).page
        page.consults |= other.shows | other.consults | {other.source.lesson}
        return other

    page = Page(source, results, values, load)
    filling = _Filling(page, accepted)
    if source.lesson and source.lesson not in values:
        page.problem(
            f"there is no lesson {source.lesson}. Add it, or correct the name.", 2
        )
        return filling
    try:
        parts = list(parts_of(source.text, filling.language))
        faults = {(above + n, fault) for above, p in parts for n, fault in p.faults}
        for line, fault in sorted(faults | faults_in_text(source.text)):
            page.problem(fault, line)
        own: set[str] = set()
        for _, part in parts:
            outer = (chain for chain in part.chains if chain[0] not in own)
            page.shows.update(named_values(outer, source.lesson, values))
            own |= part.sets
        for lesson in sorted(page.shown_lessons & results.errors.keys()):
            page.show(lesson)
        page.markdown = "".join(filling.render(*each) for each in parts)
    except FailedLesson as error:
        page.problems.append(str(error))
    except jinja2.TemplateSyntaxError as error:
        page.problem(f"{error.message} Correct the placeholder or tag.", error.lineno)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f.lineno or 1 for f in frames if f.filename == "<template>"]
        at = filling.lines_above + lines[-1] if lines else None
        page.problem(_explain(error, source, values), at)
    return filling


def _explain(error: Exception, source: Source, values: dict[str, Any]) -> str:
    if isinstance(error, BookError):
        return str(error)
    if not isinstance(error, jinja2.UndefinedError):
        return f"{type(error).__name__}: {error}. Correct the placeholder."
    name = (re.findall(r"'([^']*)'", str(error)) or [str(error)])[-1]
    known = {*re.findall(r"'(\w+)': ", str(values.get(source.lesson))), *values}
    near = difflib.get_close_matches(name, sorted(known - {name}), n=1)
    hint = f" Did you mean {near[0]}?" if near else ""
    return f"unknown placeholder {name}.{hint} Correct the name, or add it to the lesson's results."
