"""What a reader does on any page: look up a term, search, copy, switch theme, turn the page."""

import re

import pytest
from playwright.sync_api import expect

CHAPTER = "chapters/03-one-tree/"
PHONE = {"width": 360, "height": 740}


@pytest.fixture
def open_chapter(browser, site_url):
    contexts = []

    def opened(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.goto(site_url + CHAPTER)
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


def test_search_finds_a_chapter(open_chapter):
    page = open_chapter()
    page.wait_for_load_state("networkidle")
    page.get_by_role("textbox", name="Search").press_sequentially("adaboost")
    result = page.locator(".md-search-result__link[href*='10-adaboost']").first
    expect(result).to_be_visible(timeout=30_000)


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
