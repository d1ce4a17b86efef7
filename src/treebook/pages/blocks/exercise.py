"""`<% exercise %>`: a question, what it asks for, and a hidden worked answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from treebook.pages.page import Html, Page, Section, Tag


@dataclass(frozen=True)
class Exercise:
    question: str
    answer: str

    def web(self) -> Iterator[str]:
        yield Html('<section class="tb-exercise">')
        yield self.question
        yield Html('<details class="tb-answer"><summary>Worked answer</summary>')
        yield self.answer
        yield Html("</details></section>")


def exercise(page: Page, sections: list[Section]) -> Exercise:
    return Exercise(sections[0].text, sections[-1].text)


TAGS = {"exercise": Tag(exercise, inner=("ask", "option", "because", "answer"))}
