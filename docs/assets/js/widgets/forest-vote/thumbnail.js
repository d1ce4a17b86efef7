// A tree on its card. Nine are redrawn at once, so each is a few paths, not an element a node.

import { at } from "../kit/canvas.js";
import { sketchLayout } from "../kit/diagram.js";
import { h } from "../kit/dom.js";
import { markers } from "../kit/scatter.js";
import { CLASSES } from "../kit/trees.js";

const DOT = "m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0z";

/** Given the star's `leaf`, the way to it stands out from the rest. */
export function thumbnail(size, tree, leaf) {
  const { places, style, x, y, scale } = sketchLayout(size, tree);
  const point = (node) => `${places.get(node).x} ${places.get(node).y}`;
  const parents = new Map();
  for (const node of places.keys()) {
    for (const child of node.children ?? []) parents.set(child, node);
  }

  const branches = (nodes, look) => {
    const below = nodes.filter((node) => parents.has(node));
    const d = below.map((node) => `M${point(parents.get(node))}L${point(node)}`).join("");
    return h("g.branch", { class: look }, h("path", { d }));
  };
  const marks = (nodes, look) => {
    const dots = nodes.filter(({ children }) => children).map((node) => `M${point(node)}${DOT}`);
    const leaves = CLASSES.map((_, label) => {
      const own = nodes.filter(({ answer }) => answer === label).map((node) => places.get(node));
      return own.length > 0 && markers(label, own);
    });
    return h("g", { class: look }, h("path.fork", { d: dots.join("") }), leaves);
  };

  const isOnPath = ({ address }) => leaf?.address.startsWith(address);
  const all = [...places.keys()];
  const layers = [
    [all.filter((node) => !isOnPath(node)), leaf && "off-path"],
    [all.filter(isOnPath), "on-path"],
  ];
  return h(
    "g",
    { "aria-hidden": true, ...at(x, y + (scale * style.height) / 2, scale) },
    layers.map((layer) => branches(...layer)),
    layers.map((layer) => marks(...layer)),
  );
}
