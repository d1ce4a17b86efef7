// A tree as a diagram: in full, in brief when it would otherwise be too small, or as a sketch.

import { at } from "./canvas.js";
import { h } from "./dom.js";
import { fitTree } from "./layout.js";
import { clamp } from "./plot.js";
import { marker, tone } from "./scatter.js";
import { CLASSES, leavesOf, questionText } from "./trees.js";

const LETTER_WIDTH = 6.6;
const NARROWEST_GAP = 3;
const SMALLEST_LEGIBLE_SCALE = 0.72;

/**
 * Options: `path`, the address of a leaf whose way from the root is highlighted; `sketch`, for
 * a thumbnail with no words; `extra(node)`, more attributes for a node. A node may carry its
 * own `text` and `note`. One marked `faded` is drawn as not (yet, or any longer) in the tree.
 */
export function treeDiagram(size, tree, features, { path, sketch, extra } = {}) {
  const text = (node) =>
    node.text ?? (isLeaf(node) ? CLASSES[node.answer] : questionText(node, features));
  let layout = fitTree(size, tree, sketch ? sketchStyle(size, tree) : fullStyle(text));
  if (!sketch && layout.scale < SMALLEST_LEGIBLE_SCALE) {
    layout = fitTree(size, tree, briefStyle(text));
  }
  const { style, places } = layout;
  const look = (node) => [
    node.faded && "faded",
    path !== undefined && (path.startsWith(node.address) ? "on-path" : "off-path"),
  ];

  const branches = (from) =>
    (from.node.children ?? []).map((child, side) =>
      h(
        "g.branch",
        { key: child.address, class: look(child), "aria-hidden": true },
        style.branch(from, places.get(child), side),
      ),
    );

  const box = ({ node, x, y, width }) => {
    const more = extra?.(node) ?? {};
    const kind = isLeaf(node) ? ["leaf", tone(node.answer)] : ["question"];
    return h(
      "g.node.glides",
      { ...more, key: node.address, class: [...kind, ...look(node), more.class], ...at(x, y) },
      style.node(node, width),
    );
  };

  return h(
    "g.diagram.glides",
    { key: "diagram", class: sketch && "sketch", ...at(layout.x, layout.y, layout.scale) },
    h("g", {}, [...places.values()].map(branches)),
    h("g", {}, [...places.values()].map(box)),
  );
}

/** A node answers for itself when nothing hangs below it, or only faded nodes do. */
function isLeaf({ children, faded }) {
  return !children || (children[0].faded && !faded);
}

function fullStyle(text) {
  const height = 36;
  return {
    height,
    level: 60,
    gap: 10,
    largest: 1.2,
    width: (node) => Math.max(66, LETTER_WIDTH * text(node).length + 16),
    node: (node, width) => [
      labelled(node, text(node), width, height),
      node.counts ? mixBar(node.counts) : h("text.count", { y: 30 }, node.note),
    ],
    branch: (from, to, side) => [
      curve(from, to, height),
      h("text.glides", at(to.x + (side ? 14 : -15), to.y - 6), side ? "no" : "yes"),
    ],
  };
}

function briefStyle(text) {
  const height = 22;
  return {
    height,
    level: 34,
    gap: 5,
    largest: 1,
    width: (node) => LETTER_WIDTH * text(node).length + 8,
    node: (node, width) => labelled(node, text(node), width, height),
    branch: (from, to) => curve(from, to, height),
  };
}

/** A thumbnail spreads out to fill its room, so that its markers keep their size. */
function sketchStyle(size, tree) {
  const depth = Math.max(1, ...leavesOf(tree).map(({ address }) => address.length));
  const level = clamp((size.height - 22) / depth, 11, 30);
  const style = {
    height: 12,
    level,
    gap: 2 * level,
    largest: 1,
    centred: true,
    width: (node) => (node.children ? 6 : 12),
    node: (node) => (isLeaf(node) ? marker(node.answer, at(0, 6)) : h("circle", { cy: 6, r: 2.5 })),
    branch: (from, to) => h("path.glides", { d: `M${from.x} ${from.y + 6}L${to.x} ${to.y + 6}` }),
  };
  const tooWide = () => fitTree({ ...size, height: Infinity }, tree, style).scale < 1;
  while (style.gap > NARROWEST_GAP && tooWide()) {
    style.gap = Math.max(0.75 * style.gap, NARROWEST_GAP);
  }
  return style;
}

function labelled(node, text, width, height) {
  return [
    h("rect.frame", { x: -width / 2, width, height, rx: isLeaf(node) ? 9 : 4 }),
    h("text", { y: 15 }, text),
  ];
}

function curve(from, to, height) {
  const middle = (from.y + height + to.y) / 2;
  const d = `M${from.x} ${from.y + height}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${to.y}`;
  return h("path.glides", { d });
}

/** The class mix as a bar, with each class's count at its own end. */
function mixBar(counts) {
  const width = counts.some((count) => count > 9) ? 24 : 30;
  const paid = (width * counts[0]) / (counts[0] + counts[1]);
  return [
    h("rect.mix.paid", { x: -width / 2, y: 23, width: paid, height: 6 }),
    h("rect.mix.not-paid", { x: paid - width / 2, y: 23, width: width - paid, height: 6 }),
    h("text.count.end", { x: -width / 2 - 3, y: 30 }, counts[0]),
    h("text.count.start", { x: width / 2 + 3, y: 30 }, counts[1]),
  ];
}
