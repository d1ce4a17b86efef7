// Borrowers on the plane of credit score and interest rate: markers, regions and the star.

import { at } from "./canvas.js";
import { h } from "./dom.js";
import { arrowKeys, draggable } from "./drag.js";
import { clamp } from "./plot.js";
import { boxesOf, CLASSES } from "./trees.js";

// Both have the same area, so neither class looks heavier.
const MARKERS = ["m-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z", "m0-8l7.2 12.8h-14.4z"];
const NAME = { letter: 6.8, height: 8 };
const STAR = "M0-12L3.4-4.6 11.4-3.7 5.5 1.8 7.1 9.7 0 5.7-7.1 9.7-5.5 1.8-11.4-3.7-3.4-4.6z";

/** The CSS class that colours something as class 0 or 1. */
export function tone(label) {
  return ["paid", "not-paid"][label];
}

export function marker(label, attributes = {}) {
  return h("path.marker", {
    ...attributes,
    class: [tone(label), attributes.class].flat(),
    d: MARKERS[label],
  });
}

/** One class's markers at many places, as one element. */
export function markers(label, places) {
  const d = places.map(({ x, y }) => `M${x} ${y}${MARKERS[label]}`).join("");
  return h("path.marker", { class: tone(label), d });
}

/** A marker to stand in a line of text. */
export function markerIcon(label, kind) {
  const box = { viewBox: "-8 -8.5 16 16", "aria-hidden": true };
  return h("svg.icon", box, marker(label, { class: kind }));
}

/** A class's name after its marker. */
export function className(label) {
  return h("span.class-name", {}, markerIcon(label), CLASSES[label]);
}

/**
 * `look(borrower, index)` may return { weight, faint, ringed, note }. The marker's area
 * follows its weight, where 1 is the usual size and 0 is hollow. Names dodge the other
 * markers and the `newcomer`.
 */
export function borrowerMarks(plot, borrowers, look = () => ({}), newcomer = null) {
  const place = ([x, y]) => ({ x: plot.x(x), y: plot.y(y) });
  const spots = borrowers.map((borrower, index) => {
    const { weight = 1, faint, ringed, note } = look(borrower, index);
    const size = Math.sqrt(weight) || 1;
    const r = ringed ? 7 * size + 4 : 6 * size;
    return { ...borrower, ...place(borrower.row), weight, faint, ringed, note, size, r };
  });
  const obstacles = newcomer ? [...spots, { ...place(newcomer), r: 9 }] : spots;
  const marks = spots.map((spot, index) => {
    const { name, label, weight, faint, ringed, note, x, y, size, r } = spot;
    const text = note ? `${name} ${note}` : name;
    return h(
      "g.borrower",
      { key: name ?? index, class: faint && "faint", ...at(x, y) },
      ringed && h("circle.ring.glides", { r }),
      marker(label, { class: ["glides", !weight && "hollow"], ...at(0, 0, size) }),
      name && h("text.name", namePlace(plot, spot, text, obstacles), text),
    );
  });
  return h("g.marks", { key: "borrowers", "aria-hidden": true }, marks);
}

/** The first free place of right, below, left and above, as an offset from the marker. */
function namePlace(plot, spot, text, obstacles) {
  const width = NAME.letter * text.length;
  const [across, up] = [spot.r + 3 + width / 2, spot.r + 3 + NAME.height / 2];
  const centres = [
    [across, 0],
    [0, up],
    [-across, 0],
    [0, -up],
  ];
  const isFree = ([dx, dy]) => {
    const [x, y] = [spot.x + dx, spot.y + dy];
    const gap = (other) =>
      Math.hypot(
        Math.max(Math.abs(other.x - x) - width / 2, 0),
        Math.max(Math.abs(other.y - y) - NAME.height / 2, 0),
      );
    const inside = x - width / 2 > plot.left && y + NAME.height / 2 < plot.bottom;
    return inside && obstacles.every((other) => gap(other) > other.r);
  };
  const [dx, dy] = centres.find(isFree) ?? centres[0];
  return { x: dx - width / 2, y: dy + NAME.height / 2 };
}

/** The key to the markers, in the plot's top right corner. `newcomer` is the star's row. */
export function legend(plot, newcomer) {
  const entries = CLASSES.map((name, label) => [marker(label, at(0, 0, 0.8)), name]);
  if (newcomer)
    entries.push([h("path.marker", { d: STAR, ...at(0, 0, 0.55) }), `(${newcomer.join(", ")})`]);
  const left = plot.right - (newcomer ? 82 : 62);
  const lines = entries.map(([mark, name], index) =>
    h("g", at(left, plot.top + 12 + 16 * index), mark, h("text.name", { x: 10, y: 4 }, name)),
  );
  return h("g.marks", { key: "legend", "aria-hidden": true }, lines);
}

export function wholeBox(plot) {
  return [plot.xAxis.domain, plot.yAxis.domain];
}

/** The attributes of a rect that covers a box. */
export function rectangle(plot, [[left, right], [bottom, top]]) {
  const [x, y] = [plot.x(left), plot.y(top)];
  return { x, y, width: plot.x(right) - x, height: plot.y(bottom) - y };
}

/** The path of a question's threshold across a box. */
export function cut(plot, box, { feature, threshold }) {
  const { x, y, width, height } = rectangle(plot, box.with(feature, [threshold, threshold]));
  return `M${x} ${y}l${width} ${height}`;
}

/**
 * A threshold to drag across a box, by its line or by the tag that shows its value on the axis.
 * A finger that goes up or down the line scrolls the page. Keys move it through the widget's slider.
 */
export function thresholdHandle(plot, box, question, colour, onPoint) {
  const { feature, threshold, text = String(threshold) } = question;
  const d = cut(plot, box, question);
  const width = 6.4 * text.length + 12;
  const [x, y] = feature
    ? [plot.left - width / 2 + 3, plot.y(threshold)]
    : [plot.x(threshold), plot.bottom + 11];
  return h(
    "g.threshold",
    { key: "threshold", class: [colour, feature ? "horizontal" : "upright"] },
    h("path.leader", { d: `${d}L${x} ${y}` }),
    h("path.edge", { d }),
    h("path.reach", { d, ...draggable(plot, onPoint, feature ? "never" : "sideways") }),
    h(
      "g",
      { ...at(x, y), ...draggable(plot, onPoint, feature ? "anywhere" : "sideways") },
      h("circle.reach", { r: 22 }),
      h("rect.grip", { x: -width / 2, y: -9.5, width, height: 19, rx: 9.5 }),
      h("text", { y: 4 }, text),
    ),
  );
}

/** A tree's leaves, tinted by their answers, and its thresholds. */
export function treeRegions(plot, tree) {
  const boxes = boxesOf(tree, wholeBox(plot));
  const leaves = boxes.filter(({ node }) => !node.children);
  const questions = boxes.filter(({ node }) => node.children);
  return h(
    "g.marks",
    { key: "regions" },
    leaves.map(({ node, box }) =>
      h("rect.region", { class: tone(node.answer), ...rectangle(plot, box) }),
    ),
    questions.map(({ node, box }) => h("path.border", { d: cut(plot, box, node) })),
  );
}

/**
 * The regions of several trees together. Their thresholds cut the plane into cells, and
 * `judge(row)` gives each cell's { answer, strength }, with strength from 0 to 1.
 */
export function ensembleRegions(plot, trees, judge) {
  const questions = trees.flatMap((tree) => boxesOf(tree, wholeBox(plot))).map(({ node }) => node);
  const [columns, rows] = wholeBox(plot).map((domain, feature) => {
    const thresholds = questions.filter((node) => node.children && node.feature === feature);
    const edges = [...new Set([...domain, ...thresholds.map((node) => node.threshold)])];
    edges.sort((a, b) => a - b);
    return edges.slice(1).map((high, index) => [edges[index], high]);
  });
  const cells = columns.map((across) =>
    rows.map((up) => ({ box: [across, up], ...judge([across[1], up[1]]) })),
  );
  const borders = cells.flatMap((column, i) =>
    column.flatMap(({ box, answer }, j) =>
      [cells[i + 1]?.[j], column[j + 1]].map((next, feature) =>
        next && next.answer !== answer
          ? cut(plot, box, { feature, threshold: box[feature][1] })
          : "",
      ),
    ),
  );
  // There may be a hundred cells, but they come in few shades, and each shade is one path.
  const shades = new Map();
  for (const { box, answer, strength } of cells.flat()) {
    const { x, y, width, height } = rectangle(plot, box);
    const name = `${answer} ${strength}`;
    const d = `${shades.get(name)?.d ?? ""}M${x} ${y}h${width}v${height}h${-width}z`;
    shades.set(name, { class: tone(answer), style: `--strength: ${strength}`, d });
  }
  return h(
    "g.marks",
    { key: "regions" },
    [...shades.values()].map((shade) => h("path.region", shade)),
    h("path.border", { d: borders.join("") }),
  );
}

/** The nearest place where the star may stand: whole steps of each feature, inside the plot. */
export function snap(row, features) {
  return features.map(({ step, domain }, index) =>
    clamp(Number((Math.round(row[index] / step) * step).toPrecision(12)), ...domain),
  );
}

export function rowText(row, features) {
  return features.map(({ title }, index) => `${title.toLowerCase()} ${row[index]}`).join(", ");
}

/** The new borrower, who moves by drag or by arrow keys. `onMove` gets the new row. */
export function star(plot, row, onMove) {
  const features = [plot.xAxis, plot.yAxis];
  const move = (point) => onMove(snap(point, features));
  return h(
    "g.star",
    {
      key: "star",
      ...at(plot.x(row[0]), plot.y(row[1])),
      ...draggable(plot, move),
      role: "slider",
      tabindex: 0,
      "aria-label": "New borrower. Left and right change the credit score, up and down the rate",
      "aria-valuemin": plot.xAxis.domain[0],
      "aria-valuemax": plot.xAxis.domain[1],
      "aria-valuenow": row[0],
      "aria-valuetext": rowText(row, features),
      onkeydown: arrowKeys((steps) =>
        move(row.map((value, index) => value + steps[index] * features[index].step)),
      ),
    },
    h("circle.reach", { r: 22 }),
    h("path", { d: STAR }),
  );
}
