// A tree as a diagram: in full, in brief or as an indented list, whichever is legible in its
// room. Or as a sketch with no words.

import { at } from "./canvas.js";
import { h } from "./dom.js";
import { bend, EDGE, fitTree, listTree } from "./layout.js";
import { clamp } from "./plot.js";
import { marker, tone } from "./scatter.js";
import { CLASSES, leavesOf, nodesOf, questionText } from "./trees.js";

const SIDES = ["yes", "no"];
const LETTER_WIDTH = 6.6;
const NARROWEST_GAP = 3;
const SMALLEST_LEGIBLE_SCALE = 0.88;
const MIX_WIDTH = 60;
const LIST_LINE = { least: 14, most: 27 };

/**
 * Options: `path`, the address of a leaf whose way from the root is highlighted; `sketch`, for
 * a drawing with no words; `extra(node)`, more attributes for a node. A node may carry its
 * own `text` and `note`. One marked `faded` is drawn as not (yet, or any longer) in the tree.
 */
export function treeDiagram(size, tree, features, { path, sketch, extra } = {}) {
  const text = (node) =>
    node.text ?? (isLeaf(node) ? CLASSES[node.answer] : questionText(node, features));
  const layout = sketch ? sketchLayout(size, tree) : legible(size, tree, text);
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
    { key: style.name, class: style.name, ...at(layout.x, layout.y, layout.scale) },
    h("g", {}, [...places.values()].map(branches)),
    h("g", {}, [...places.values()].map(box)),
  );
}

/** Whether there is room to give every node of the tree its words. */
export function hasRoomForWords(size, tree) {
  return nodesOf(tree).length * LIST_LINE.least <= size.height - 2 * EDGE;
}

function legible(size, tree, text) {
  for (const style of [fullStyle(text), briefStyle(text)]) {
    const layout = fitTree(size, tree, style);
    if (layout.scale >= SMALLEST_LEGIBLE_SCALE) return layout;
  }
  return listTree(size, tree, listStyle(size, tree, text));
}

/** A node answers for itself when nothing hangs below it, or only faded nodes do. */
function isLeaf({ children, faded }) {
  return !children || (children[0].faded && !faded);
}

function fullStyle(text) {
  const height = 36;
  return {
    name: "full",
    height,
    step: 60,
    gap: 10,
    largest: 1.2,
    width: (node) => Math.max(mixWidth(node) + 6, LETTER_WIDTH * text(node).length + 16),
    node: (node, width) => [labelled(node, text(node), width, height), footnote(node, 0, 30)],
    branch: (from, to, side) => [curve(from, to, height), answerAbove(to, side)],
  };
}

/** Closer together, and only the leaves show their counts. Only the root says yes and no. */
function briefStyle(text) {
  const [height, leafHeight] = [20, 34];
  const tall = (node) => (isLeaf(node) ? leafHeight : height);
  return {
    name: "brief",
    height: leafHeight,
    step: 40,
    gap: 4,
    largest: 1,
    width: (node) => Math.max(mixWidth(node), LETTER_WIDTH * text(node).length + 2),
    node: (node, width) => [
      labelled(node, text(node), width, tall(node), { y: 14 }),
      isLeaf(node) && footnote(node, 0, 29),
    ],
    branch: (from, to, side) => [
      curve(from, to, tall(from.node)),
      from.node.address === "" && answerAbove(to, side),
    ],
  };
}

function listStyle(size, tree, text) {
  const step = clamp((size.height - 2 * EDGE) / nodesOf(tree).length, ...Object.values(LIST_LINE));
  const height = Math.min(step - 1, 22);
  const [indent, label, baseline] = [12, 26, height / 2 + 4];
  const beside = (node) => (isLeaf(node) ? mixWidth(node) + 4 : 0);
  const left = ({ x, width }) => x - width / 2;
  return {
    name: "list",
    height,
    step,
    indent,
    label,
    largest: 1,
    width: (node) => LETTER_WIDTH * text(node).length + 10 + beside(node),
    node: (node, width) => [
      labelled(node, text(node), width, height, { x: -beside(node) / 2, y: baseline }),
      isLeaf(node) && footnote(node, (width - beside(node)) / 2 - 3, baseline),
    ],
    // A branch leaves from under its parent's own "yes" or "no".
    branch: (from, to, side) => [
      h("path", {
        d: `M${left(to) - label - 5} ${from.y + height}V${to.y + height / 2}h5`,
      }),
      h("text", { x: left(to) - label / 2, y: to.y + baseline }, SIDES[side]),
    ],
  };
}

/** A sketch spreads out to fill its room, so that its markers keep their size. */
export function sketchLayout(size, tree) {
  const depth = Math.max(1, ...leavesOf(tree).map(({ address }) => address.length));
  const step = clamp((size.height - 22) / depth, 11, 30);
  const style = {
    name: "sketch",
    height: 12,
    step,
    gap: 2 * step,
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
  return fitTree(size, tree, style);
}

function labelled(node, text, width, height, place = { y: 15 }) {
  const rx = Math.min(isLeaf(node) ? 9 : 4, height / 2);
  return [h("rect.frame", { x: -width / 2, width, height, rx }), h("text", place, text)];
}

function curve(from, to, height) {
  const start = { x: from.x, y: from.y + height };
  return h("path.glides", { d: `M${start.x} ${start.y}${bend(start, to)}` });
}

function answerAbove({ x, y }, side) {
  return h("text.glides", at(x + (side ? 14 : -15), y - 6), SIDES[side]);
}

/** Room for the class mix, whose counts may be long. */
function mixWidth({ counts = [] }) {
  return Math.max(MIX_WIDTH, 32 + 13 * String(Math.max(0, ...counts)).length);
}

/** A node's note, or its class mix as a bar with each class's count at its own end. */
function footnote({ counts, note }, x, y) {
  if (!counts) return h("text.count", { x, y }, note);
  const width = counts.some((count) => count > 9) ? 19 : 28;
  const paid = (width * counts[0]) / (counts[0] + counts[1]);
  const [left, top] = [x - width / 2, y - 7];
  return [
    h("rect.mix.paid", { x: left, y: top, width: paid, height: 6 }),
    h("rect.mix.not-paid", { x: left + paid, y: top, width: width - paid, height: 6 }),
    h("text.count.end", { x: left - 3, y }, counts[0]),
    h("text.count.start", { x: left + width + 3, y }, counts[1]),
  ];
}
