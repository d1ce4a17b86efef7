"""Open a widget in Chromium, operate it and read it, as the widgets' tests all do."""

import contextlib
import json
import math
import re
from fractions import Fraction

from playwright.sync_api import expect

from treebook.book.paths import DOCS
from treebook.press.numbers import dp, is_exact, num

WIDGETS = sorted(path.stem for path in (DOCS / "widgets").glob("*.md"))
CLASSES = ["paid", "not paid"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}

# Script for tests that visit too many states to make a round trip for each.
HELPERS = """
const stage = document.querySelector(".widget-stage");
const all = (selector, root = stage) => [...root.querySelectorAll(selector)];
const texts = (selector, root) => all(selector, root).map((node) => node.textContent);
const press = (name) => all("button").find((b) => b.textContent === name).click();
const slide = (input, index) => {
  input.value = index;
  input.dispatchEvent(new Event("input"));
};
const tap = ([across, down]) => {
  const surface = all(".surface")[0];
  const { left, top, width, height } = surface.getBoundingClientRect();
  const place = { clientX: left + across * width, clientY: top + down * height };
  surface.dispatchEvent(new PointerEvent("pointerup", { ...place, pointerType: "touch" }));
};
const excused = () => all(".rounding")[0]?.checkVisibility({ visibilityProperty: true });
const placeOf = (mark) => mark.style.transform.match(/-?[\\d.]+/g).map(Number);
const shadeUnder = (mark) => {
  const [x, y] = placeOf(mark);
  const region = all(".region", mark.closest("svg")).find((area) => area.isPointInFill({ x, y }));
  return +region.matches(".not-paid");
};
const smallestText = (area) =>
  Math.min(
    ...all(`${area} text`).map(
      (text) => Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
    ),
  );
const python = (node) => {
  const [a, b] = [...node.children].map(python);
  if (node.localName === "mfrac") return `((${a})/(${b}))`;
  if (node.localName === "msup") return `(${a})**${b}`;
  if (node.localName === "msub") return `${a}${b}`;
  return node.children.length ? [...node.children].map(python).join("") : node.textContent;
};
"""


def grid(columns, rows):
    """Points for `tap`, as shares of a plot's width and height."""
    return [
        ((column + 0.5) / columns, (row + 0.5) / rows)
        for column in range(columns)
        for row in range(rows)
    ]


def printed(value, places=4):
    return (num if is_exact(value, places) else dp)(value, places)


def result(equation):
    return re.split("[=≈]", equation)[1]


def number(text):
    return float(text.replace("−", "-"))


def assert_true_as_printed(equation, excused=False, within=0.00015):
    """Redone from its printed numbers, a sum must give its printed result.

    An "=" must hold exactly. An "≈" must round to the result, unless the widget has
    `excused` it, and then it must lie `within` the drift of rounded operands.
    """

    def value(side):
        side = re.sub(r"[\d.]+", r"F('\g<0>')", side.replace("log2", "*log"))
        for sign, code in {"−": "-", "×": "*", "ln": "*ln", "%": "/100"}.items():
            side = side.replace(sign, code)
        return eval(side, {"F": Fraction, "log": math.log2, "ln": math.log})

    left, sign, right = re.split("([=≈])", equation)
    places = len(right.strip("%").partition(".")[2]) + 2 * ("%" in right)
    half_a_digit = Fraction(1, 2 * 10**places)
    allowed = max(half_a_digit, within if excused else 0) if sign == "≈" else 0
    assert abs(value(left) - value(right)) <= allowed, equation


class Widget:
    def __init__(self, page):
        self.page = page
        self.stage = page.locator(".widget-stage")
        self.status = self.stage.locator(".status")
        self.announcer = page.locator(".widget [role=status]")

    def button(self, name):
        return self.stage.get_by_role("button", name=name).first

    def slider(self, name):
        return self.stage.get_by_role("slider", name=name)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def texts(self, selector):
        return self.stage.locator(selector).all_text_contents()

    def says(self, text):
        expect(self.status).to_contain_text(text)

    def run(self, script, argument=None):
        """Run a script that may use HELPERS and `argument`."""
        body = (
            f"(argument) => JSON.stringify((() => {{ {HELPERS} {script} }})() ?? null)"
        )
        return json.loads(self.page.evaluate(body, argument))

    def centre(self, selector):
        target = self.stage.locator(selector).first
        target.evaluate("node => node.scrollIntoView({ block: 'center' })")
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def swipe(self, start, end, steps=6):
        """Drag with a real finger, which the browser is free to take for a scroll."""
        screen = self.page.context.new_cdp_session(self.page)
        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@contextlib.contextmanager
def opened(browser, site_url, name, frozen=False, address=None, **options):
    """A widget on its own page, or at `address`. A script error or a console error fails the test.

    If `frozen`, time passes only by `page.clock.run_for`.
    """
    errors = []
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda m: m.type == "error" and errors.append(m.text))
        if frozen:
            # Installed any later, it could not cancel the timers that the theme has set.
            page.clock.install(time=0)
        page.goto(site_url + (f"widgets/{name}/" if address is None else address))
        page.wait_for_selector(".widget-stage .canvas svg")
        if frozen:
            page.clock.pause_at(3600)
        yield Widget(page)
    assert not errors, errors[0]
