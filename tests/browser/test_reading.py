"""What a reader does on any page: look up a term, search, copy, switch theme, turn the page."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

CHAPTER = "chapters/03-one-tree/"
PHONE = {"width": 360, "height": 740}


@pytest.fixture
def open_chapter(browser, site_url):
    contexts = []

    def opened(address=CHAPTER, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.goto(site_url + address)
        return page

    yield opened
    for context in contexts:
        context.close()


def first_term(page):
    term = page.locator(".tb-term").first
    return term, page.locator(f"#{term.get_attribute('aria-describedby')}")


def test_a_term_explains_itself_while_the_mouse_rests_on_it(open_chapter):
    page = open_chapter()
    term, definition = first_term(page)
    expect(definition).to_be_hidden()
    term.hover()
    expect(definition).to_be_visible()
    definition.hover()
    page.mouse.move(0, 0)
    expect(definition).to_be_hidden()


def test_a_term_opens_and_closes_by_keyboard(open_chapter):
    page = open_chapter()
    term, definition = first_term(page)
    for opening, closing in ("Enter", "Escape"), ("Space", "Space"):
        term.press(opening)
        expect(definition).to_be_visible()
        expect(term).to_have_attribute("aria-expanded", "true")
        page.keyboard.press(closing)
        expect(definition).to_be_hidden()
    term.press("Enter")
    page.keyboard.press("Tab")
    expect(definition.get_by_role("link").first).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("#"))


def test_each_term_opens_within_a_phones_screen_on_a_tap(open_chapter):
    page = open_chapter(viewport=PHONE, has_touch=True)
    for term in page.locator(".tb-term").all()[:4]:
        term.tap()
        box = page.locator(":popover-open").bounding_box()
        assert 0 <= box["x"] <= PHONE["width"] - box["width"]
        assert 0 <= box["y"] <= PHONE["height"] - box["height"]
        term.tap()
        expect(page.locator(":popover-open")).to_have_count(0)
    assert page.url.endswith(CHAPTER)


def test_without_scripts_a_term_links_to_its_entry(open_chapter):
    page = open_chapter(java_script_enabled=False)
    term, definition = first_term(page)
    name = definition.locator("strong").first.text_content()
    term.click()
    expect(page.locator("dt:target")).to_have_text(name)


def test_the_copy_button_copies_the_code_without_its_output(open_chapter):
    page = open_chapter(permissions=["clipboard-read", "clipboard-write"])
    sample = page.locator("article > .tb-sample:has(.tb-output)").first
    sample.locator("[data-clipboard-target]").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == sample.locator("pre > code").text_content().strip()


def test_the_chosen_theme_recolours_figures_and_lasts_to_the_next_page(open_chapter):
    page = open_chapter(color_scheme="light")
    words = page.locator(".tb-drawing text[style*='--tb-ink']").first
    expect(words).to_have_css("fill", "rgb(31, 41, 51)")
    page.get_by_title("Switch to the dark theme").click()
    expect(words).to_have_css("fill", "rgb(227, 232, 236)")
    page.locator(".md-footer__link--next").click()
    page.wait_for_url("**/04-random-forest/")
    expect(words).to_have_css("fill", "rgb(227, 232, 236)")
    page.emulate_media(media="print")
    expect(words).to_have_css("fill", "rgb(31, 41, 51)")


def test_a_narrow_screens_contents_open_by_keyboard(open_chapter):
    page = open_chapter(viewport=PHONE)
    link = page.locator(".md-sidebar--primary a[href*='04-random-forest']")
    expect(link).to_be_hidden()
    page.get_by_role("button", name="Contents").press("Enter")
    expect(link).to_be_in_viewport()


def test_every_copy_button_copies_its_own_listing(open_chapter):
    for address, listings in (
        ("labs/lending-club/", ".jp-CodeCell pre:has(> code)"),
        ("chapters/06-tree-from-scratch/", "[data-function] .tb-answer pre"),
    ):
        page = open_chapter(address, permissions=["clipboard-read", "clipboard-write"])
        page.evaluate(
            "document.querySelectorAll('details').forEach(d => d.open = true)"
        )
        for listing in page.locator(listings).first, page.locator(listings).last:
            listing.locator("[data-clipboard-target]").click()
            copied = page.evaluate("navigator.clipboard.readText()")
            assert copied.strip() == listing.locator("> code").text_content().strip()


def test_paper_gets_what_is_open_on_screen(open_chapter):
    page = open_chapter("chapters/07-pruning/")
    opened = page.locator(".tb-answer:not(.tb-hint)").first
    opened.locator("> summary").click()
    expect(opened).to_have_class(re.compile("tb-opened"))
    printed = PdfReader(io.BytesIO(page.pdf())).pages
    text = "".join("".join(sheet.extract_text().split()) for sheet in printed)
    assert len(re.findall("Workedanswer|Solution", text)) == 1
    assert "Supportingcode" not in text
    page.emulate_media(media="print")
    expect(opened).to_be_visible()
    expect(
        page.locator(".md-code__button:visible, .tb-folded pre:visible")
    ).to_have_count(0)


def test_search_leads_with_where_a_thing_is_taught(open_chapter, site):
    page, errors = open_chapter(), []
    page.on("console", lambda said: said.type == "error" and errors.append(said.text))
    index = site / "search" / "search_index.json"
    page.route("**/search_index.json", lambda route: route.fulfill(path=index))
    page.reload()
    box = page.get_by_role("textbox", name="Search")
    results = page.locator(".md-search-result__item")

    def search(words):
        box.fill(words)
        box.press("End")
        found = results.first.locator(f"a[href*='h={words}']").first
        expect(found).to_be_attached(timeout=60_000)

    for words, place in [
        ("cost_complexity_pruning_path", "07-pruning"),
        ("recall", "03-one-tree"),
        ("adaboost", "10-adaboost"),
        ("gini", "01-how-a-tree-decides"),
    ]:
        search(words)
        assert place in results.first.locator("a").first.get_attribute("href"), words
    assert "1 − p₀² − p₁²" in results.first.inner_text()
    for name in ("value_counts", "get_dummies"):
        search(name)
        expect(results.locator("a[href*='02-the-loans']").first).to_be_visible()
    search("claim")
    assert "authors" in results.last.locator("a").first.get_attribute("href")
    assert not errors


def test_a_missing_page_leads_home_from_under_any_path(browser, site, site_url):
    with browser.new_context() as context:
        page = context.new_page()
        missing = f"{site_url}chapters/no/such/page/"
        page.route(missing, lambda r: r.fulfill(status=404, path=site / "404.html"))
        page.goto(missing)
        expect(page.get_by_role("link")).to_have_attribute("href", site_url)
        expect(page.locator("h1")).to_have_css("color", "rgb(31, 41, 51)")


def test_wide_output_shows_that_it_scrolls(open_chapter):
    page = open_chapter("chapters/02-the-loans/", viewport=PHONE)
    outputs = page.locator("pre.tb-output:visible").all()
    wide = next(
        o for o in outputs if o.evaluate("o => o.scrollWidth > o.clientWidth + 50")
    )

    def right_edge():
        picture = Image.open(io.BytesIO(wide.screenshot())).convert("L")
        return picture.getpixel((picture.width - 4, 8))

    assert right_edge() < 230
    wide.evaluate("o => o.scrollLeft = o.scrollWidth")
    assert right_edge() > 250
