"""Every runnable sample and every coding exercise, in the browser's own Python."""

import json
import re

import pytest
from axe_support import violations
from playwright.sync_api import expect
from python_support import Box, exercise_box, unfold

from treebook.press.coding.catalogue import exercises_in

EXERCISES = exercises_in("treebook.book.coding")
GINI = next(each for each in EXERCISES.values() if each.name == "gini")
TREE = "chapters/06-tree-from-scratch/"

# Last first, so that none can lean on an earlier run. Of an error, the page records the end.
RUN_EVERY_SAMPLE = """async () => {
  const found = [];
  const text = (box, selector) => box.querySelector(selector)?.textContent ?? "";
  for (const box of [...document.querySelectorAll(".tb-live[data-cell]")].reverse()) {
    await box.querySelector("[data-does=run]").onclick();
    const got = text(box, ".tb-printed") + text(box, ".tb-error").split("\\n").at(-1);
    const ran = box.classList.contains("tb-ran");
    found.push([box.dataset.code, ran ? got : "did not run", text(box, ":scope > .tb-output")]);
  }
  return found;
}"""


def pages_with(site, mark):
    found = (
        path for path in site.rglob("index.html") if mark in path.read_text("utf-8")
    )
    return sorted(f"{path.parent.relative_to(site).as_posix()}/" for path in found)


@pytest.fixture
def context(browser, data):
    with browser.new_context() as context:
        yield context


def opened(context, address):
    page = context.new_page()
    page.goto(address)
    unfold(page)
    return page


def misprinted_samples(page):
    return {
        name: (got, recorded)
        for name, got, recorded in page.evaluate(RUN_EVERY_SAMPLE)
        if re.sub(r"(?m) +$", "", got).strip("\n") != recorded
    }


def solve(page, exercise):
    """The answer differs from the book's, and runs on the answers before it."""
    box = exercise_box(page, exercise.name)
    said = box.press("Check", exercise.code_of(exercise.another))
    assert box.status.inner_text() == "Right.", said
    assert not box.root.locator(".tb-error").count(), said
    assert box.root.locator(".view").count() == bool(exercise.show)
    if box.root.locator(".view-scores").count():
        assert "scikit-learn" in said
    if exercise.name == "grow":
        assert "your own gini" in said
        leaves = box.root.locator(".node.leaf").count()
        expect(box.root.locator(".region")).to_have_count(leaves)
        assert "fico ≤" in box.root.locator(".node.question").first.text_content()


def test_a_student_runs_every_sample_writes_every_function_and_keeps_the_library(
    context, site, site_url
):
    """One visit a page does both, since Python is slow to start."""
    with_samples = pages_with(site, "data-cell=")
    assert {f"{n:02}" for n in range(6, 12)} <= {
        a.split("/")[1][:2] for a in with_samples
    }
    misprinted, solved, saved = {}, [], None
    for address in sorted({*with_samples, *pages_with(site, "data-function=")}):
        page = opened(context, site_url + address)
        misprinted |= misprinted_samples(page)
        for section in page.locator("[data-function]").all():
            exercise = EXERCISES[section.get_attribute("data-id")]
            solve(page, exercise)
            solved.append(exercise.id)
        for button in page.locator("[data-library] button").all():
            with page.expect_download() as download:
                button.click()
            saved = download.value.path().read_text("utf-8"), len(solved)
        page.close()
    assert not misprinted
    assert sorted(solved) == sorted(EXERCISES)
    assert saved[0].count("# Yours.") == saved[1] >= 20


def test_an_exercise_by_keyboard_from_mistake_to_solved_in_two_tabs(context, site_url):
    requests = []
    context.on("request", lambda request: requests.append(request.url))
    page, other = opened(context, site_url + TREE), opened(context, site_url + TREE)
    assert not [url for url in requests if re.search("assets/python/|worker.js", url)]

    box, mistake = exercise_box(page, "gini"), GINI.mistakes[0]
    box.button("Edit").press("Enter")
    expect(box.editor).to_be_focused()
    expect(box.status.get_by_role("progressbar")).to_be_visible()
    box.write(GINI.code_of(mistake.code))
    page.keyboard.press("ControlOrMeta+Enter")
    said = box.finish()
    assert re.search(
        r"Input\s+y = np.array\(\[.{1,7}\]\).*Expected.*Got", said, re.DOTALL
    )
    assert mistake.message in said
    assert violations(page, "[data-function=gini]") == []

    box.write(f"{GINI.solution_code}# mine")
    page.keyboard.press("Escape")
    expect(box.button("Run")).to_be_focused()
    box.press("Check")
    for tab in (other, opened(context, site_url + TREE)):
        expect(exercise_box(tab, "gini").root.locator(".tb-own")).to_contain_text(
            "# mine"
        )
        expect(tab.locator("[data-function=gini] .tb-progress")).to_have_text("Solved")
    assert all(url.startswith((site_url, "blob:", "data:")) for url in requests)

    # Work in the other tab on another exercise loses nothing of this one.
    exercise_box(other, "grow").write("# elsewhere")
    expect(exercise_box(page, "grow").root).to_contain_text("# elsewhere")
    box.button("Reset").click()
    expect(box.editor).not_to_contain_text("# mine")
    box.button("Undo reset").click()
    page.goto(site_url)
    with page.expect_download() as exported:
        page.locator("[data-action=export]").dispatch_event("click")
    stored = json.loads(exported.value.path().read_bytes())
    assert stored["functions"]["gini"].endswith("# mine")
    assert sorted(code[-4:] for code in stored["code"].values()) == ["here", "mine"]


def test_an_edited_sample_feeds_later_ones_and_is_what_gets_printed(context, site_url):
    page = opened(context, site_url + TREE)
    samples = page.locator(".tb-live[data-cell]")
    first, later = (
        Box(samples.first),
        Box(samples.filter(has=page.locator("> .tb-output")).nth(1)),
    )
    first.write("marker = 6 * 7")
    assert later.press("Run", "print(marker)") == "42"
    recorded = later.root.locator("> .tb-output")
    expect(recorded).to_be_hidden()

    page.emulate_media(media="print")
    for shown in (later.editor, later.result):
        expect(shown).to_be_visible()
    for hidden in (recorded, later.root.locator("> .highlight"), later.button("Run")):
        expect(hidden).to_be_hidden()

    page.emulate_media(media="screen")
    later.button("Reset").click()
    expect(recorded).to_be_visible()


def test_without_javascript_the_code_and_its_output_remain(browser, site_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site_url + TREE)
        assert page.locator(".tb-live > .tb-output:visible").count()
        expect(
            page.locator("[data-function=gini] .tb-live > .highlight")
        ).to_be_visible()
        assert not page.locator(".tb-tools:visible").count()


def test_a_sample_that_needs_scikit_learn_leads_to_the_notebook(
    context, site, site_url
):
    page = opened(context, site_url + TREE)
    note = page.locator(".tb-elsewhere", has_text="scikit-learn").first
    note.locator("summary").click()
    notebook = note.get_by_role("link", name="notebook").evaluate("a => a.href")
    assert (site / notebook.removeprefix(site_url)).is_file()
    expect(note.get_by_text("Upload notebook")).to_be_visible()
