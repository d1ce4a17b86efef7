// An SVG that fills a grid area and is drawn at its real size, so its text never shrinks on a
// phone. One unit is 1/14 of the widget's font size: on a projector everything grows together.

import { h, patch } from "./dom.js";

const UNITS_PER_EM = 14;
const canvases = new WeakMap();

const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (!contentRect.width) continue;
    const unit = Number.parseFloat(getComputedStyle(target).fontSize) / UNITS_PER_EM;
    canvases.get(target).size = {
      width: contentRect.width / unit,
      height: contentRect.height / unit,
    };
    paint(target);
  }
});

/**
 * `draw({ width, height })` returns the picture, and `label` says what it shows.
 * Pass `interactive` if the picture holds something that takes the focus.
 */
export function canvas(area, label, draw, { interactive = false } = {}) {
  return h("div.canvas", {
    key: area,
    class: area,
    style: `grid-area: ${area}`,
    role: interactive ? "group" : "img",
    "aria-label": label,
    onpatch(element, dispatch) {
      if (!canvases.has(element)) observer.observe(element);
      canvases.set(element, { ...canvases.get(element), draw, dispatch });
      paint(element);
    },
  });
}

function paint(element) {
  const { size, draw, dispatch } = canvases.get(element);
  if (!size) return;
  patch(element, h("svg", { viewBox: `0 0 ${size.width} ${size.height}` }, draw(size)), dispatch);
}

/** Attributes that put a group at (x, y). With the class "glides" it slides there. */
export function at(x, y, scale = 1) {
  return { style: `transform: translate(${x}px, ${y}px) scale(${scale})` };
}
