// Which training set and which dial are in use, and where the dial stands.

import { nearest } from "../kit/plot.js";
import { nodesOf, unpack } from "../kit/trees.js";
import { spoken } from "../kit/words.js";

export const KINDS = [
  {
    name: "price",
    title: "Price α",
    label: "Price of a leaf, α",
    axis: "Price of a leaf, α (not to scale)",
    tick: ({ alpha }) => alpha.text,
    setting: ({ alpha }) => spoken(alpha),
  },
  {
    name: "depth",
    title: "Depth",
    label: "Depth limit",
    axis: "Depth limit",
    tick: ({ depth }) => String(depth),
    setting: ({ depth }) => String(depth),
  },
];

export class Dial {
  kindIndex = 0;

  constructor(data) {
    this.data = data;
    this.useSet(0);
  }

  get set() {
    return this.data.sets[this.setIndex];
  }

  get kind() {
    return KINDS[this.kindIndex];
  }

  get stops() {
    return this.set.dials[this.kind.name].stops;
  }

  get stop() {
    return this.stops[this.index];
  }

  /** The stop with the highest validation score. */
  get best() {
    return this.set.dials[this.kind.name].best;
  }

  /** The full tree, with what has been cut from it faded. */
  get ghost() {
    const kept = new Map(nodesOf(this.tree).map((node) => [node.address, node]));
    const mark = (node) => ({
      ...node,
      ...(kept.get(node.address) ?? { faded: true }),
      children: node.children?.map(mark),
    });
    return mark(this.full);
  }

  useSet(index) {
    if (index === this.setIndex) return;
    this.setIndex = index;
    this.full = unpack(this.set.dials.price.stops[0].tree, this.set.borrowers);
    this.#turnToLeaves(this.set.dials.price.stops[0].leaves);
  }

  /** The other dial starts on the tree that is nearest in size. */
  useKind(index) {
    const { leaves } = this.stop;
    this.kindIndex = index;
    this.#turnToLeaves(leaves);
  }

  turnTo(index) {
    this.index = index;
    this.tree = unpack(this.stop.tree, this.set.borrowers);
  }

  #turnToLeaves(count) {
    const sizes = this.stops.map(({ leaves }) => leaves);
    this.turnTo(nearest(sizes, count));
  }
}
