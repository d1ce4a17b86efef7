// Where a tree's nodes go: as close as they can be, and shrunk if they must be to fit.

const EDGE = 4;

/**
 * `style` has a node's `height`, the `level` between depths, the least `gap` between nodes,
 * the `largest` scale, and `width(node)`. Each place is the middle of a node's top edge.
 */
export function fitTree(size, tree, style) {
  const placed = pack(tree, style);
  const left = Math.min(...placed.map(({ x, width }) => x - width / 2));
  const right = Math.max(...placed.map(({ x, width }) => x + width / 2));
  const height = Math.max(...placed.map(({ y }) => y)) + style.height;
  const scale = Math.min(
    style.largest,
    (size.width - 2 * EDGE) / (right - left),
    (size.height - 2 * EDGE) / height,
  );
  return {
    style,
    scale,
    places: new Map(placed.map((place) => [place.node, place])),
    x: (size.width - scale * (left + right)) / 2,
    y: style.centred ? (size.height - scale * height) / 2 : EDGE,
  };
}

/** Two subtrees move together until they nearly touch at some depth. */
function pack(node, style) {
  const own = { node, x: 0, y: 0, width: style.width(node) };
  if (!node.children) return [own];
  const [yes, no] = node.children.map((child) => pack(child, style));
  let apart = 0;
  for (const a of yes) {
    for (const b of no) {
      if (a.y === b.y) apart = Math.max(apart, a.x - b.x + (a.width + b.width) / 2 + style.gap);
    }
  }
  const hung = (places, by) => places.map((p) => ({ ...p, x: p.x + by, y: p.y + style.level }));
  return [own, ...hung(yes, -apart / 2), ...hung(no, apart / 2)];
}
