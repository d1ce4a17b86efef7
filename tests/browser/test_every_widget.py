"""What every widget promises. A new page in docs/widgets is tested with no change here.

test_page_rules.py checks that it also fits a laptop's window in its chapter.
"""

import re

import pytest
from axe_support import violations
from playwright.sync_api import expect
from widget_support import LAPTOP, PHONE, WIDGETS, opened

every_widget = pytest.mark.parametrize("name", WIDGETS)

CONTROLS = "button, input, [role=button], [role=slider]"
PHONE_CHAPTER_PROJECTOR = [(360, 740), (660, 900), (1920, 1080)]

# Use each control in turn, then wander among them by a fixed seed. Observe after each use.
USE_EVERYTHING = """
const seen = [];
const observe = () => ({
  height: stage.offsetHeight,
  width: document.documentElement.scrollWidth,
  moving: stage.getAnimations({ subtree: true }).length,
  said: texts(".status")[0],
});
const controls = () => all("button, input");
const use = (control, share) => {
  if (control.type === "range") slide(control, Math.round(share * control.max));
  else control.click();
  seen.push(observe());
};
for (let index = 0; index < controls().length; index++) use(controls()[index], 1);
let state = 1;
const random = () => (state = (state * 16807) % 2147483647) / 2147483647;
for (let turn = 0; turn < 40; turn++) {
  use(controls()[Math.floor(random() * controls().length)], 1.2 * random() - 0.1);
}
return seen;
"""
HEIGHT_BEFORE_THE_SCRIPT = """
const empty = stage.parentNode.appendChild(stage.cloneNode());
const height = empty.offsetHeight;
empty.remove();
return height;
"""


@pytest.fixture(scope="module")
def pages(site):
    return {path: path.read_text(encoding="utf-8") for path in site.rglob("*.html")}


def assert_only_the_figure_shows(page):
    expect(page.locator(".widget-live")).to_be_hidden()
    expect(page.locator(".widget-fallback svg:visible").first).to_be_visible()
    assert page.locator(".widget-fallback [role=img]").first.get_attribute("aria-label")


def test_a_figure_stands_in_without_scripts(browser, site_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site_url}widgets/{WIDGETS[0]}/")
        assert_only_the_figure_shows(page)


def test_a_figure_stands_in_when_the_script_fails(browser, site_url):
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/kit/mount.js", lambda route: route.abort())
        page.goto(f"{site_url}widgets/{WIDGETS[0]}/")
        assert_only_the_figure_shows(page)


@every_widget
def test_its_code_loads_only_on_its_page_and_in_a_chapter(site, pages, name):
    showing = {path for path, text in pages.items() if f'data-widget="{name}"' in text}
    assert showing == {p for p, text in pages.items() if f"widgets/{name}.js" in text}
    assert {path.parents[1].name for path in showing} >= {"widgets", "chapters"}
    for path in showing:
        address = pages[path].split(f"assets/js/widgets/{name}.js")[0].rsplit('"')[-1]
        assert (path.parent / address).resolve() == site.resolve()


@every_widget
def test_whatever_the_reader_does_it_stays_still_and_accessible(
    browser, site_url, name
):
    options = {"color_scheme": "dark", "reduced_motion": "reduce"}
    with opened(browser, site_url, name, **options) as widget:
        for width, height in PHONE_CHAPTER_PROJECTOR:
            widget.page.set_viewport_size({"width": width, "height": height})
            widget.page.evaluate(
                "document.fonts.ready.then(() => new Promise(requestAnimationFrame))"
            )
            reserved = widget.run(HEIGHT_BEFORE_THE_SCRIPT)
            for seen in widget.run(USE_EVERYTHING):
                assert seen["height"] == reserved, f"shifts at {width}"
                assert seen["width"] <= width, "spills"
                assert not seen["moving"], "glides under reduced motion"
                assert not re.search("undefined|NaN", seen["said"])
        assert violations(widget.page, ".widget") == []


@every_widget
def test_on_a_laptop_it_fits_answers_to_keys_and_prints_as_a_figure(
    browser, site_url, name
):
    with opened(browser, site_url, name, **LAPTOP) as widget:
        box = widget.page.locator(".widget-live").bounding_box()
        assert box["y"] + box["height"] <= LAPTOP["viewport"]["height"]

        controls = widget.stage.locator(CONTROLS)
        controls.first.focus()
        for at in range(controls.count()):
            assert controls.nth(at).evaluate("it => it === document.activeElement"), at
            widget.page.keyboard.press("Tab")

        expect(widget.announcer).to_be_empty()
        before = widget.status.text_content()
        slider = widget.stage.get_by_role("slider").first
        slider.press("ArrowRight")
        expect(slider).to_be_focused()
        assert widget.status.text_content() != before
        expect(widget.announcer).to_have_text(widget.status.text_content())

        expect(widget.page.locator(".widget-fallback")).to_be_hidden()
        widget.page.emulate_media(media="print")
        assert_only_the_figure_shows(widget.page)


@every_widget
def test_on_a_phone_a_finger_moves_it_and_full_screen_has_a_way_out(
    browser, site_url, name
):
    with opened(browser, site_url, name, **PHONE) as widget:
        widget.page.get_by_role("button", name="Full screen").tap()
        way_out = widget.page.get_by_role("button", name="Exit full screen")
        expect(way_out).to_be_in_viewport(ratio=1)
        assert widget.page.evaluate("document.fullscreenElement !== null")
        way_out.tap()
        widget.page.wait_for_function("document.fullscreenElement === null")

        before = widget.status.text_content()
        x, y = widget.centre("input[type=range], [role=slider]")
        widget.swipe((x, y), (x + 40, y))
        expect(widget.status).not_to_have_text(before)


def test_a_widget_gets_the_styles_of_just_the_modules_that_it_imports(site, pages):
    def styles(name):
        html = pages[site / "widgets" / name / "index.html"]
        return set(re.findall(r"css/widgets/kit/(\w+)\.css", html))

    common = {"mount", "canvas", "controls"}
    assert styles("column-shuffle") == common
    assert styles("tree-builder") == common | {"diagram", "maths"}
