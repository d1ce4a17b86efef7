// Make the most of a slide's room. This runs while every slide is still laid out.

// At this scale a wide drawing's lettering can be read from the back of a room.
const LARGE_ENOUGH = 1.3;
// A drawing that is less wide than this for its height gains from a heading at its side.
const SQUARE = 1.2;
const TEXT_GROWTHS = [1.2, 1.1, 1];
// A live figure changes its layout as it grows, so each size is tried, from 1.4 down to 1.
const LIVE_GROWTHS = Array.from({ length: 21 }, (_, step) => 1.4 - step / 50);

export function fit(slide) {
  for (const formula of slide.querySelectorAll("span.arithmatex")) keepPunctuation(formula);
  const drawings = [...slide.querySelectorAll(".tb-drawing")];
  if (slide.querySelector("figure script")) grow(slide, LIVE_GROWTHS);
  else if (!drawings.length) grow(slide, TEXT_GROWTHS);
  if (!drawings.length) return;
  const { width, height } = drawings[0].firstElementChild.viewBox.baseVal;
  const alone = slide.querySelector(
    ".tb-column:only-child > figure:only-child .tb-art > .tb-drawing",
  );
  slide.classList.toggle("tb-beside", alone?.checkVisibility() === true && width < SQUARE * height);
  for (const drawing of drawings) chooseDrawing(drawing, slide);
}

/** A browser may break a line straight after a formula, even before a full stop. */
function keepPunctuation(formula) {
  const after = formula.nextSibling;
  const [marks] = after?.data?.match(/^[.,;:?!)]+/) ?? [];
  if (!marks) return;
  after.deleteData(0, marks.length);
  formula.append(marks);
  formula.style.whiteSpace = "nowrap";
}

/** A figure has a wide and a narrow drawing. Show the one that reads best in its space. */
function chooseDrawing(drawing, slide) {
  // A figure that shows only on paper has no size yet. It will share the whole slide.
  const width = drawing.clientWidth || slide.clientWidth / drawing.parentElement.children.length;
  const height = drawing.clientHeight || slide.querySelector(".tb-columns").clientHeight;
  const [wide, narrow = 0] = [...drawing.children].map(({ viewBox: { baseVal: box } }) =>
    Math.min(width / box.width, height / box.height),
  );
  drawing.classList.toggle("tb-use-narrow", wide < LARGE_ENOUGH && narrow > 1.1 * wide);
}

function grow(slide, growths) {
  if (slide.matches(".tb-opening")) return;
  const boxes = [...slide.querySelectorAll(".tb-columns, .tb-column, pre > code, pre, table")];
  const spills = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
  for (const growth of growths) {
    slide.style.setProperty("--growth", growth);
    if (!boxes.some(spills)) return;
  }
}
