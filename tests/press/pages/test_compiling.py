"""A page is compiled in parts, and must behave as one template."""

import random

import pytest

from treebook.book.paths import this_book
from treebook.press.pages.compiling import parts_of
from treebook.press.pages.syntax import language
from treebook.press.pages.template import fill
from treebook.press.record.results import Results

SPOKEN = language(this_book().language)
PIECES = [
    "## A heading",
    "Some words.",
    "<< a >> and << _b >>",
    "<% set a = a + n %>",
    "<% set _b = _b ~ a %>",
    "<% if a % 2 %><% set a = n %><% endif %>",
    "<% for a in range(n) %>\n## Row << a >>\n<% endfor %>",
    "<% raw %>\n## << a >>\n<% endraw %>",
    "<#\n## Hidden\n#>",
    "<% macro m() %>a is << a >><% endmacro %>\n## Later\n<% set a = a + a %><< m() >>",
]


@pytest.fixture
def page(tmp_path):
    def page(text):
        (tmp_path / "page.md").write_text(text, encoding="utf-8")
        return fill(tmp_path / "page.md", Results(this_book(), {"n": 3}, {}))

    return page


def test_the_parts_say_what_the_whole_template_says(page):
    rng = random.Random(0)
    for _ in range(150):
        lines = rng.choices(PIECES, [4, 1, 4, 2, 2, 1, 1, 1, 1, 0.3], k=12)
        text = "\n".join(['<% set a, _b = n, "b" %>', *lines])
        whole = SPOKEN.environment.from_string(text).render(n=3)
        assert page(text).markdown == whole


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<< claim(n > 9) >>", "this claim is false"),
        ("<< typo >>", "unknown placeholder typo"),
        ("<< n | dp(2 >>", "unexpected"),
        ("<< n | no_such_filter >>", "No filter named"),
        ("<< 0.48 >>", "typed number"),
        ("It is 0.48.", "typed number"),
        ("<% figure n %>A caption.<% endfigure %>", "a figure needs a caption"),
    ],
)
def test_a_fault_in_a_later_part_has_the_line_of_the_file(page, text, message):
    (problem,) = page(f"# Title\n## One\nWords.\n## Two\n{text}\n## Three\n").problems
    assert f"page.md:5: {message}" in problem


def test_an_edit_compiles_only_its_own_part():
    before, after = (
        [part for _, part in parts_of(f"## A\n{words}\n## B\n<< n >>\n", SPOKEN)]
        for words in ("One line.", "Two\nlines.")
    )
    assert before[0] is not after[0]
    assert before[1] is after[1]


@pytest.mark.parametrize(
    ("text", "shows"),
    [
        ("<% set n = true %>\n## Later\n<< n >>", set()),
        ("<% set n, m = true, true %><< n >>", set()),
        ("<< n >><% set n = true %>", {"n"}),
        ("<% set n = n + n %><< n >>", {"n"}),
        ("<% if false %><% set n = true %><% endif %>\n## Later\n<< n >>", {"n"}),
    ],
)
def test_a_name_that_the_page_has_set_is_no_longer_a_lessons(page, text, shows):
    assert page(text).shows == shows
