// The reader's tree so far. Every number in it is looked up in the lesson's tables.

import { countsOf, divide, leavesOf, nodesOf } from "../kit/trees.js";

const WORDS = {
  gini: { title: "Gini", measure: "Gini", gainTitle: "Decrease" },
  entropy: { title: "Entropy", measure: "entropy", gainTitle: "Gain" },
};

export class Builder {
  criterionIndex = 0;

  constructor(data) {
    this.data = data;
    this.criteria = data.criteria.map((tables) => ({ ...tables, ...WORDS[tables.name] }));
    this.mixes = positions(data.mixes);
    this.sides = positions(data.sides);
    this.useSet(0);
  }

  get criterion() {
    return this.criteria[this.criterionIndex];
  }

  /** The tree as it would be after Split, with the two new leaves faded. */
  get preview() {
    const { question, leaf } = this;
    const extend = (node) => {
      if (node.children) return { ...node, children: node.children.map(extend) };
      if (node !== leaf || !question) return node;
      const children = question.sides.map((side) => ({ ...side, faded: true }));
      return { ...node, feature: question.feature, threshold: question.threshold, children };
    };
    return extend(this.tree);
  }

  /** The question being tried on the picked leaf. A leaf of one borrower has none. */
  get question() {
    return this.candidates.filter(({ feature }) => feature === this.feature)[this.position];
  }

  /** The questions that tie for the lowest weighted impurity. */
  get best() {
    return this.leaf.best[this.criterionIndex].map((index) => this.candidates[index]);
  }

  useCriterion(index) {
    this.criterionIndex = index;
    this.#lookUp(this.leaf.address);
  }

  useSet(index) {
    this.setIndex = index;
    this.set = this.data.sets[index];
    const facts = this.set.nodes.map((node) => [String(node.rows), node]);
    this.facts = new Map(facts);
    this.reset();
  }

  reset() {
    this.splits = [];
    this.feature = 0;
    this.pick("");
  }

  pick(address) {
    this.#lookUp(address);
    this.useFeature(this.feature);
  }

  useFeature(feature) {
    this.ask({ feature, position: Math.floor(this.leaf.thresholds[feature].length / 2) });
  }

  ask({ feature, position }) {
    Object.assign(this, { feature, position });
  }

  /** Apply the question, then move on to a leaf that is still mixed, a new one if possible. */
  split() {
    const { address } = this.leaf;
    this.splits.push({ ...this.question, address });
    this.#lookUp(address);
    const mixed = leavesOf(this.tree).filter(({ counts }) => counts.every(Boolean));
    const next = mixed.find((leaf) => leaf.address.startsWith(address)) ?? mixed[0];
    this.pick(next?.address ?? `${address}L`);
  }

  undo() {
    const last = this.splits.pop();
    this.#lookUp(last.address);
    this.ask(last);
  }

  /** Set `tree`, the picked `leaf`, and that leaf's `candidates`, feature by feature. */
  #lookUp(address) {
    this.tree = this.#grow(this.set.borrowers, "");
    this.leaf = nodesOf(this.tree).find((node) => node.address === address);
    this.candidates = this.leaf.thresholds.flatMap((thresholds, feature) =>
      thresholds.map((threshold, position) => this.#tried({ feature, threshold, position })),
    );
  }

  #tried(question) {
    const { members, address } = this.leaf;
    const sides = divide(members, question).map((side, index) =>
      this.#node(side, address + "LR"[index]),
    );
    const at = this.sides.get(String(sides.map(({ counts }) => counts)));
    const { weighted, decrease } = this.criterion;
    return { ...question, sides, weighted: weighted[at], decrease: decrease[at] };
  }

  #node(members, address) {
    const facts = this.facts.get(String(members.map((b) => this.set.borrowers.indexOf(b))));
    const counts = countsOf(members);
    const impurity = this.criterion.impurity[this.mixes.get(String(counts))];
    return { ...facts, address, members, counts, impurity };
  }

  #grow(members, address) {
    const node = this.#node(members, address);
    const split = this.splits.find((made) => made.address === address);
    if (!split) return node;
    const children = divide(members, split).map((side, index) =>
      this.#grow(side, address + "LR"[index]),
    );
    return { ...node, feature: split.feature, threshold: split.threshold, children };
  }
}

function positions(keys) {
  return new Map(keys.map((key, index) => [String(key), index]));
}
