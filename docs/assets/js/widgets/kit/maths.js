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
  return h("msup", {}, h("mrow", {}, part("("), part(base), part(")")), part(2));
}

export function symbol(name, below) {
  const letter = h("mi", {}, name);
  return below ? h("msub", {}, letter, h("mtext", {}, below)) : letter;
}

function part(item) {
  if (typeof item === "string") return h("mo", {}, item);
  return item.tag ? item : h("mn", {}, item.text ?? item);
}
