"""Ask axe what a page breaks of the accessibility guidelines."""

from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# Contrast is axe's slowest rule, and a chapter has thousands of words in the same few
# colours. It is measured on the first three elements of each look.
SAMPLE_EACH_LOOK = """([within, without]) => {
  const PLAIN = " rgba(0, 0, 0, 0),none,1,static";
  const grounds = new Map([[null, ""]]);
  const ground = (element) => {
    if (!grounds.has(element)) {
      const style = getComputedStyle(element);
      const own = [style.backgroundColor, style.backgroundImage, style.opacity, style.position];
      grounds.set(element, `${ground(element.parentElement)} ${own}`.replaceAll(PLAIN, ""));
    }
    return grounds.get(element);
  };
  const counts = new Map();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    if (!data.trim() || !element.checkVisibility({ visibilityProperty: true })) continue;
    if (!element.closest(within) || without.some((part) => element.closest(part))) continue;
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    // Axe passes no verdict on a single sign or on a disabled control.
    const isDisabled = element.closest(":disabled, [aria-disabled=true]");
    const isJudged = /\\w\\S|\\S\\w/.test(data) && !isDisabled;
    const look = `${[element.localName, color, fontSize, fontWeight, isJudged, ground(element)]}`;
    counts.set(look, (counts.get(look) ?? 0) + 1);
    if (counts.get(look) <= 3) element.dataset.contrastSample = "";
  }
}"""
RUN = """async ([context, runOnly]) => {
  const selector = "[data-contrast-sample], input, select, textarea";
  axe.configure({ rules: [{ id: "color-contrast", selector }] });
  const { violations } = await axe.run(context, { runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


def violations(page, within="html", without=(), rules=WCAG):
    """`within` is a selector, `without` a list of them, and `rules` a list of rules or tags."""
    page.evaluate(Axe().axe_script)
    # Axe passes no verdict on words over a gradient, such as the shade at a listing's edge.
    page.add_style_tag(content="pre, pre > code { background-image: none !important }")
    page.evaluate(SAMPLE_EACH_LOOK, [within, without])
    # Only a context with no `include` is held to the rules about a whole page.
    context = {"exclude": without} | ({} if within == "html" else {"include": within})
    return [found[:150] for found in page.evaluate(RUN, [context, rules])]
