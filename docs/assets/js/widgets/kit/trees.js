// Walking a tree that Python grew. Nothing here chooses a question.
//
// A node is { address, answer, counts } and, unless it is a leaf, { feature, threshold,
// children: [yes, no] }. Its address spells the way from the root: "", "L", "LR" and so on.

import { h } from "./dom.js";

export const CLASSES = ["paid", "not paid"];

/** Nodes from the record's short form: a leaf's answer, or [feature, threshold, yes, no]. */
export function unpack(packed, borrowers, address = "") {
  const counts = countsOf(borrowers);
  if (!Array.isArray(packed)) return { address, counts, answer: packed };
  const [feature, threshold, ...below] = packed;
  const children = divide(borrowers, { feature, threshold }).map((side, index) =>
    unpack(below[index], side, address + "LR"[index]),
  );
  return { address, counts, feature, threshold, children };
}

export function countsOf(borrowers) {
  return CLASSES.map((_, label) => borrowers.filter((b) => b.label === label).length);
}

function saysYes({ feature, threshold }, row) {
  return row[feature] <= threshold;
}

/** The borrowers who answer yes to a question, then those who answer no. */
export function divide(borrowers, question) {
  return [true, false].map((yes) => borrowers.filter(({ row }) => saysYes(question, row) === yes));
}

/** The nodes that a row passes, from the root to its leaf. */
function pathOf(node, row) {
  if (!node.children) return [node];
  return [node, ...pathOf(node.children[saysYes(node, row) ? 0 : 1], row)];
}

export function leafOf(node, row) {
  return pathOf(node, row).at(-1);
}

export function nodesOf(node) {
  return [node, ...(node.children ?? []).flatMap(nodesOf)];
}

export function leavesOf(node) {
  return nodesOf(node).filter(({ children }) => !children);
}

/** Every node with its box: for each feature, the [low, high] that its rows lie in. */
export function boxesOf(node, box) {
  const below = (node.children ?? []).flatMap((child, side) =>
    boxesOf(child, box.with(node.feature, box[node.feature].with(1 - side, node.threshold))),
  );
  return [{ node, box }, ...below];
}

export function questionText({ feature, threshold }, features) {
  return `${features[feature].name} ≤ ${threshold}`;
}

/** A question as it stands in a sentence. */
export function boldQuestion(question, features) {
  return h("b.question-text", {}, questionText(question, features));
}

/** "fico ≤ 677? No. int.rate ≤ 0.1097? Yes." */
export function pathText(tree, row, features) {
  return pathOf(tree, row)
    .slice(0, -1)
    .map((node) => `${questionText(node, features)}? ${saysYes(node, row) ? "Yes" : "No"}.`)
    .join(" ");
}
