// A tree as a diagram, laid out tidily and shrunk if it must be to fit its canvas.

import { at } from "./canvas.js";
import { h } from "./dom.js";
import { clamp } from "./plot.js";
import { marker, tone } from "./scatter.js";
import { CLASSES, leavesOf, questionText } from "./trees.js";

const FULL = { height: 36, level: 60, gap: 10, leaf: 66, letter: 6.6, padding: 16, largest: 1.2 };
const EDGE = 4;

/**
 * Options: `path`, the address of a leaf whose way from the root is highlighted; `sketch`, for
 * a thumbnail with no words; `extra(node)`, more attributes for a node. A node may carry its
 * own `text` and `note`. One marked `faded` is drawn as not (yet, or any longer) in the tree.
 */
export function treeDiagram(size, tree, features, { path, sketch, extra } = {}) {
  const sizes = sketch ? sketchSizes(size, tree) : FULL;
  const text = (node) =>
    node.text ?? (isLeaf(node) ? CLASSES[node.answer] : questionText(node, features));
  const width = (node) =>
    Math.max(
      node.children && sketch ? 0 : sizes.leaf,
      text(node).length * sizes.letter + sizes.padding,
    );
  const placed = layOut(tree, width, sizes.gap);
  const left = Math.min(...placed.map((p) => p.x - p.width / 2));
  const right = Math.max(...placed.map((p) => p.x + p.width / 2));
  const tall = Math.max(...placed.map((p) => p.depth)) * sizes.level + sizes.height;
  const scale = Math.min(
    sizes.largest,
    (size.width - 2 * EDGE) / (right - left),
    (size.height - 2 * EDGE) / tall,
  );
  const look = (node) => [
    node.faded && "faded",
    path !== undefined && (path.startsWith(node.address) ? "on-path" : "off-path"),
  ];
  const places = new Map(placed.map((p) => [p.node, { ...p, y: p.depth * sizes.level }]));

  function branch(from, child, side) {
    const to = places.get(child);
    const start = from.y + (sketch ? sizes.height / 2 : sizes.height);
    const end = to.y + (sketch ? sizes.height / 2 : 0);
    const middle = (start + end) / 2;
    const d = `M${from.x} ${start}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${end}`;
    return h(
      "g.branch",
      { key: `to ${child.address}`, class: look(child), "aria-hidden": true },
      h("path.glides", { d: sketch ? `M${from.x} ${start}L${to.x} ${end}` : d }),
      !sketch && h("text.glides", at(to.x + (side ? 14 : -15), end - 6), side ? "no" : "yes"),
    );
  }

  function box({ node, x, y, width }) {
    const answers = isLeaf(node);
    const more = extra?.(node) ?? {};
    return h(
      "g.node.glides",
      {
        ...more,
        key: `at ${node.address}`,
        class: [
          answers ? "leaf" : "question",
          answers && tone(node.answer),
          ...look(node),
          more.class,
        ],
        ...at(x, y),
      },
      sketch
        ? answers
          ? marker(node.answer, at(0, sizes.height / 2))
          : h("circle", { cy: sizes.height / 2, r: 2.5 })
        : [
            h("rect.frame", { x: -width / 2, width, height: sizes.height, rx: answers ? 9 : 4 }),
            h("text", { y: 15 }, text(node)),
            node.counts ? mixBar(node.counts) : h("text.count", { y: 30 }, node.note),
          ],
    );
  }

  const origin = at(
    size.width / 2 - (scale * (left + right)) / 2,
    sketch ? (size.height - scale * tall) / 2 : EDGE,
    scale,
  );
  const all = [...places.values()];
  return h(
    "g.diagram.glides",
    { key: "diagram", class: sketch && "sketch", ...origin },
    h(
      "g",
      {},
      all.flatMap((from) =>
        (from.node.children ?? []).map((child, side) => branch(from, child, side)),
      ),
    ),
    h("g", {}, all.map(box)),
  );
}

/** A thumbnail spreads out to fill its room, so that its markers keep their size. */
function sketchSizes({ width, height }, tree) {
  const leaves = leavesOf(tree);
  const depth = Math.max(1, ...leaves.map(({ address }) => address.length));
  const level = clamp((height - 22) / depth, 9, 30);
  const gap = clamp(width / leaves.length - 14, 3, 2 * level);
  return { height: 12, level, gap, leaf: 12, letter: 0, padding: 6, largest: 1 };
}

/** A node answers for itself when nothing hangs below it, or only faded nodes do. */
function isLeaf({ children, faded }) {
  return !children || (children[0].faded && !faded);
}

/** The class mix as a bar, with each class's count at its own end. */
function mixBar(counts) {
  const width = counts.some((count) => count > 99) ? 16 : 30;
  const paid = (width * counts[0]) / (counts[0] + counts[1]);
  return [
    h("rect.mix.paid", { x: -width / 2, y: 23, width: paid, height: 6 }),
    h("rect.mix.not-paid", { x: paid - width / 2, y: 23, width: width - paid, height: 6 }),
    h("text.count.end", { x: -width / 2 - 3, y: 30 }, counts[0]),
    h("text.count.start", { x: width / 2 + 3, y: 30 }, counts[1]),
  ];
}

/** Each node's x and depth. Two subtrees move together until they nearly touch at some depth. */
function layOut(node, widthOf, gap) {
  const own = { node, x: 0, depth: 0, width: widthOf(node) };
  if (!node.children) return [own];
  const [yes, no] = node.children.map((child) => layOut(child, widthOf, gap));
  let apart = 0;
  for (const a of yes) {
    for (const b of no) {
      if (a.depth === b.depth) apart = Math.max(apart, a.x - b.x + (a.width + b.width) / 2 + gap);
    }
  }
  const moved = (nodes, by) => nodes.map((p) => ({ ...p, x: p.x + by, depth: p.depth + 1 }));
  return [own, ...moved(yes, -apart / 2), ...moved(no, apart / 2)];
}
