// Live arithmetic in MathML, so that it looks and reads like the chapters' own.

import { h } from "./dom.js";

/** Parts are descriptions, whole numbers, printed numbers ({ text }) or operators ("+"). */
export function maths(...parts) {
  return h("math", { displaystyle: true }, parts.flat(Infinity).map(part));
}

export function fraction(above, below) {
  return h("mfrac", {}, part(above), part(below));
}

export function squared(base) {
  return h("msup", {}, part(["(", base, ")"]), part(2));
}

export function symbol(name, below) {
  const letter = h("mi", {}, name);
  return below ? h("msub", {}, letter, h("mtext", {}, below)) : letter;
}

/** Lines of working, each [title, maths]. */
export function workedLines(lines) {
  const rows = lines.map(([title, working]) => [h("dt", {}, title), h("dd", {}, working)]);
  return h("dl.sums", { key: "sums" }, rows);
}

function part(item) {
  if (Array.isArray(item)) return h("mrow", {}, item.map(part));
  if (typeof item === "string") return h("mo", {}, item);
  return item.tag ? item : h("mn", {}, item.text ?? item);
}
