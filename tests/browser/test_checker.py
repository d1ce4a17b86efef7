"""The answer checker, on a small page of its own."""

import json
import shutil

import pytest
from playwright.sync_api import expect
from support import serve_folder

from treebook.book.drills.wording import converter
from treebook.book.paths import this_book
from treebook.press.pages.published import write_files
from treebook.press.pages.template import fill
from treebook.press.project import ASSETS
from treebook.press.record.results import Results

KEY = "treebook.progress"
PAGE = """
<% exercise "sums", title="Sums" %>
The question.
<% ask "Side", const(3 / 8), mistakes={"You kept the *squares*.": const(5 / 8)} %>
<% ask "Weighted", const(19 / 60), mistakes={"Unweighted.": const(47 / 144)} %>
<% answer %>
The working.
<% endexercise %>

<% exercise "concept", title="A concept", in_order=true %>
Which?
<% option %>
First
<% because %>
The first is too deep.
<% option correct=true %>
Second
<% because %>
The second is just so.
<% option %>
Third
<% because %>
The third is too shallow.
<% answer %>
The reasoning.
<% endexercise %>

<% exercise "forms", title="Forms" %>
More.
<% ask "Gain", const(0.256425891682), mistakes={"Natural logarithms.": const(0.177741)} %>
<% ask "Half up", const(9 / 32) %>
<% ask "Accuracy", const(2432 / 2874), within=0, mistakes={"The constant.": const(2431 / 2874)} %>
<% ask "Recall", const(12 / 443) %>
<% ask "Count", const(2431), mistakes={"The other class.": const(443)} %>
<% ask "Threshold", const(677.5) %>
<% ask "Rate threshold", const(0.12915), places=5, within=0 %>
<% ask "Residual", const(-2197 / 1000), percent=true %>
<% ask "Carried", const(5 / 18), carried=[0.2822] %>
<% ask "Zero", const(0.0) %>
<% ask "Seventh", const(9 / 63), within=0 %>
<% ask "Ends in zero", const(0.845018), places=4, within=0,
   mistakes={"The other.": const(0.8379)} %>
<% ask "Loss, to four places", const(0.419509), within=0.0002 %>
<% ask "Three", const(0.212724), places=3 %>
<% ask "Word", "not paid", mistakes={"The majority.": "paid"} %>
<% answer %>
More working.
<% endexercise %>

<< drill("trace-tree") >>
"""

# Each label's verdicts, with the answers that must get them between bars.
VERDICTS = {
    "Side": {
        "Right.": "0.375|.375|0,375|,375|3/8|37.5%|37,5 %| = 6 / 16 |⅜|+0.3750|0.38|38%"
        "|3.75e-1|０.３７５|1.5/4",
        "You kept the squares.": "0.625|5/8|62.5%|0.63",
        "close enough": "0.376|0.374|0.377",
        "but close": "0.381|0.369",
        "Not right. Try": "0.39|0.36|0|1|4/11|375",
        "rounded too far": "0.4",
        "add the % sign": "37.5",
        "Leave out the % sign": "0.375%",
        "check the sign": "-0.375|-3/8",
        "Type one number": "abc|3/0|3/|1/2/3|0.3.75|.|%|0x1|NaN|Infinity|1e999|<b>1</b>",
        "Give an answer": "| ",
    },
    "Weighted": {
        "Right.": "0.3167|0.317|0.32|19/60|0.31666667|0.3168|≈0.3166",
        "Unweighted.": "0.3264|0.326|0.33|47/144",
        "but close": "0.3201|0.313|0.31",
        "Not right. Try": "0.30|6/19",
        "rounded too far": "0.3",
    },
    "Gain": {
        "Right.": "0.2564|0.256|0.26",
        "it comes to 0.2564": "0.2565|0.257",
        "Natural logarithms.": "0.1777|0.1778|0.18",
        "Not right": "0.25|0.261|0.27",
    },
    "Half up": {"Right.": "0.2813|0.2812|0.28125|9/32"},
    "Accuracy": {
        "Right.": "0.8462|84.62%|2432/2874",
        "The constant.": "0.8459|2431/2874",
        "rounded too far": "0.846|0.85",
        "Not right. Try": "0.8465|2433/2874",
    },
    "Recall": {
        "Right.": "0.0271|0.027|0.03|2.7%",
        "Not right": "0.031|0.02|13/443|12/444",
    },
    "Count": {
        "Right.": "2431|2,431|2 431|2431.0",
        "The other class.": "443",
        "Not right. Try": "2430|2431.4|2.431|24,31",
    },
    "Threshold": {"Right.": "677.5|677,5", "too far": "678", "Not right": "677.4|676"},
    "Rate threshold": {"Right.": "0.12915|12.915%", "too far": "0.13|0.1292"},
    "Residual": {
        "Right.": "-2.197|−2.197|- 2.20|-2.197%|-0.02197",
        "check the sign": "2.197",
    },
    "Carried": {"Right.": "0.2822|0.282", "Not right": "0.2832|0.29"},
    "Zero": {"Right.": "0|0.00|0%|0/4|-0", "Not right": "0.01|0.001"},
    "Seventh": {"Right.": "0.14|0.142|0.1428|0.1429|14.28%|1/7", "Not": "0.15|10/63"},
    "Ends in zero": {"Right.": "0.845|0.8450|84.5%|845/1000", "too far": "0.85"},
    "Loss, to four places": {
        "Right.": "0.4195|0.41951",
        "Not right": "0.4197|0.4196|0.4194",
        "too far": "0.42|0.420",
    },
    "Three": {"Right.": "0.213|0.2127", "Not right": "0.212|0.214", "too far": "0.21"},
    "Word": {"Right.": 'not paid| "Not Paid". ', "The majority.": "PAID", "Try": "no"},
}

FEEDBACK_FOR = """(field, answers) => answers.map((answer) => {
    field.value = answer;
    field.form.requestSubmit();
    return field.form.querySelector("[role=status]").textContent;
})"""


@pytest.fixture(scope="module")
def address(tmp_path_factory, record):
    folder = tmp_path_factory.mktemp("checker")
    (folder / "01-page.md").write_text(PAGE, encoding="utf-8")
    page = fill(
        folder / "01-page.md", Results(this_book(), {"drills": record["drills"]}, {})
    )
    assert not page.problems
    shutil.copytree(ASSETS, folder / "assets")
    write_files(page, folder)
    (folder / "index.html").write_text(
        '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
        '<link rel="stylesheet" href="assets/css/exercises.css">'
        '<script type="module" src="assets/js/exercises/main.js"></script>'
        f'<main class="md-typeset">{converter(page)([page.markdown])}</main>',
        encoding="utf-8",
    )
    with serve_folder(folder) as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """Open the page in a fresh browser profile, after running a script in it."""
    contexts, errors = [], []

    def visit(script="", **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(script)
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors


def stored_once(text):
    return f"localStorage[{KEY!r}] ??= {json.dumps(text)}"


def stored(page):
    return page.evaluate(f"localStorage[{KEY!r}]")


def answer(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def another(page):
    page.get_by_role("button", name="Another one").click()
    expect(page.get_by_role("group", name="Version")).to_be_focused()


def solve_drill(page):
    for form in page.locator("#drill-trace-tree form").all():
        value = json.loads(form.get_attribute("data-rule"))["value"]
        if isinstance(value, str):
            form.get_by_label(value, exact=True).check()
        else:
            form.get_by_role("textbox").fill(f"{value:.3f}")
        form.get_by_role("button").click()


def drill_answers(page):
    forms = page.locator("#drill-trace-tree form")
    return forms.evaluate_all("(all) => all.map((form) => form.elements.answer.value)")


def progress(page, anchor):
    return expect(page.locator(f"#{anchor} .tb-progress"))


def test_each_way_of_writing_an_answer_gets_its_verdict(visit):
    page = visit()
    for label, verdicts in VERDICTS.items():
        field = page.get_by_label(label, exact=True)
        for verdict, answers in verdicts.items():
            typed = answers.split("|")
            said = dict(zip(typed, field.evaluate(FEEDBACK_FOR, typed), strict=True))
            assert {a: s for a, s in said.items() if verdict not in s} == {}, label


def test_each_option_is_explained_by_keyboard_alone(visit):
    page = visit()
    status = page.locator("#exercise-concept").get_by_role("status")
    page.get_by_label("First").focus()
    for key, words in [
        ("Space", "Not right. The first is too deep."),
        ("ArrowUp", "Not right. The third is too shallow."),
        ("ArrowUp", "Right. The second is just so."),
    ]:
        page.keyboard.press(key)
        expect(status).to_be_empty()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(status).to_have_text(words)
        page.keyboard.press("Shift+Tab")


def test_progress_is_saved_in_the_documented_format(visit):
    page = visit()
    answer(page, "Weighted", "0,317")
    answer(page, "Side", "0.5")
    page.get_by_label("Second").check()
    page.locator("#exercise-concept").get_by_role("button", name="Check").click()
    another(page)
    solve_drill(page)
    typed = drill_answers(page)
    assert json.loads(stored(page)) == {
        "version": 1,
        "exercises": {
            "01-page/sums": ["", "0,317"],
            "01-page/concept": ["B"],
            "drills/trace-tree/1": typed,
        },
        "drafts": {"01-page/sums": ["0.5", ""]},
        "drills": {"trace-tree": {"last": 1, "solved": [1]}},
    }


SAVED_BY_THE_FIRST_RELEASE = (
    '{"version":1,"exercises":{"01-page/sums":["3/8","0.9"],"01-page/concept":["B"]},'
    '"drills":{"trace-tree":{"last":3,"solved":[4,5]}}}'
)


def test_saved_progress_comes_back_and_can_be_cleared(visit):
    page = visit(stored_once(SAVED_BY_THE_FIRST_RELEASE))
    expect(page.get_by_label("Side")).to_have_value("3/8")
    expect(page.get_by_label("Weighted")).to_have_value("0.9")
    expect(page.get_by_label("Second")).to_be_checked()
    progress(page, "exercise-sums").to_have_text("1 of 2 right")
    progress(page, "exercise-concept").to_have_text("Solved")
    progress(page, "drill-trace-tree").to_have_text("2 of 25 solved")
    expect(page.get_by_role("group", name="Version 4 of 25")).to_be_visible()
    another(page)
    expect(page.get_by_role("group", name="Version 7 of 25")).to_be_focused()

    page.locator("#exercise-sums").get_by_role("button", name="Clear").click()
    page.reload()
    expect(page.get_by_label("Side")).to_have_value("")
    progress(page, "exercise-concept").to_have_text("Solved")


def test_tabs_show_each_others_answers_and_lose_none(visit):
    one = visit()
    two = one.context.new_page()
    two.goto(one.url)
    answer(one, "Side", "3/8")
    expect(two.get_by_label("Side")).to_have_value("3/8")
    answer(two, "Weighted", "19/60")
    progress(one, "exercise-sums").to_have_text("Solved")
    solve_drill(two)
    progress(one, "drill-trace-tree").to_have_text("1 of 25 solved")
    assert drill_answers(one) == drill_answers(two)
    two.locator("#exercise-sums").get_by_role("button", name="Clear").click()
    expect(one.get_by_label("Side")).to_have_value("")


def test_a_tab_that_missed_the_news_deletes_nothing(visit):
    page = visit()
    # A page hears nothing of its own writes to storage.
    page.evaluate(stored_once('{"version":1,"exercises":{"01-page/sums":["3/8",""]}}'))
    answer(page, "Side", "")
    answer(page, "Weighted", "19/60")
    assert json.loads(stored(page))["exercises"] == {"01-page/sums": ["3/8", "19/60"]}
    expect(page.get_by_label("Side")).to_have_value("3/8")


def test_a_wrong_retry_keeps_the_right_answer(visit):
    page = visit()
    for typed in ("3/8", "0.9", ""):
        answer(page, "Side", typed)
        progress(page, "exercise-sums").to_have_text("1 of 2 right")
    page.reload()
    expect(page.get_by_label("Side")).to_have_value("3/8")


def test_a_half_done_drill_survives_reload_and_back(visit):
    page = visit()
    another(page)
    form = page.locator("#drill-trace-tree form").first
    leaf = json.loads(form.get_attribute("data-rule"))["value"]
    form.get_by_label(leaf, exact=True).check()
    form.get_by_role("button").click()
    page.get_by_label("The share of that leaf").fill("0.1")
    for leave in (page.reload, lambda: (page.goto("about:blank"), page.go_back())):
        leave()
        expect(page.get_by_role("group", name="Version 2 of 25")).to_be_visible()
        expect(form.get_by_role("status")).to_have_text("Right.")
        assert drill_answers(page) == [leaf, "0.1"]


def test_enter_moves_on_from_a_right_answer_only(visit):
    page = visit()
    answer(page, "Half up", "9/32")
    answer(page, "Gain", "0.9")
    expect(page.get_by_label("Gain")).to_be_focused()
    answer(page, "Gain", "0.26")
    expect(page.get_by_label("Accuracy")).to_be_focused()


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        stored_once("{not json"),
        stored_once("null"),
        stored_once('{"version":1,"exercises":[1],"drills":"x"}'),
        stored_once(
            '{"version":1,"exercises":{"01-page/sums":[{},7],"01-page/concept":"B"},'
            '"drills":{"trace-tree":{"last":-4,"solved":[99,"1",null,0.5]}}}'
        ),
        stored_once('{"version":2}'),
    ],
)
def test_everything_works_whatever_storage_does(visit, script):
    page = visit(script)
    answer(page, "Side", "3/8")
    progress(page, "exercise-sums").to_have_text("1 of 2 right")
    solve_drill(page)
    another(page)
    solve_drill(page)
    progress(page, "drill-trace-tree").to_have_text("2 of 25 solved")


def test_a_later_releases_progress_is_left_alone(visit):
    page = visit(stored_once('{"version":2,"kept":true}'))
    answer(page, "Side", "3/8")
    assert stored(page) == '{"version":2,"kept":true}'


def test_another_one_shows_every_version_before_any_twice(visit):
    page = visit()
    body = page.locator("#drill-trace-tree .tb-exercise-body")
    first = body.text_content()
    another(page)
    seen = body.evaluate(
        """(body) => Array.from({ length: 25 }, () => {
            const text = body.textContent;
            document.querySelector(".tb-another").click();
            return text;
        })"""
    )
    assert len(set(seen)) == 25
    assert seen[-1].split() == first.split()


def test_versions_that_fail_to_load_can_be_asked_for_again(visit):
    page = visit()
    page.route("**/trace-tree.json", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Another one").click()
    expect(page.get_by_role("alert")).to_contain_text("Could not load")
    another(page)
    expect(page.get_by_role("alert")).to_be_empty()


def test_without_javascript_the_question_and_its_hidden_answer_remain(visit):
    page = visit(java_script_enabled=False)
    for text in ("The question.", "Weighted", "Third", "Follow this borrower"):
        expect(page.get_by_text(text).first).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.get_by_text("The reasoning.")).to_be_hidden()
    page.locator("#exercise-concept summary").click()
    expect(page.get_by_text("The reasoning.")).to_be_visible()
    expect(page.get_by_text("The third is too shallow.")).to_be_visible()


def test_the_script_moves_nothing_when_it_restores_progress(visit):
    page = visit(stored_once(SAVED_BY_THE_FIRST_RELEASE.replace(":3", ":0")))
    boxes = """(all) => all
        .map((each) => each.getBoundingClientRect())
        .flatMap((box) => [box.top + scrollY, box.height])"""
    after = page.locator("form, .tb-exercise").evaluate_all(boxes)
    page.route("**/main.js", lambda route: route.abort())
    page.reload()
    progress(page, "exercise-sums").to_be_empty()
    before = page.locator("form, .tb-exercise").evaluate_all(boxes)
    assert before == pytest.approx(after, abs=0.25)
