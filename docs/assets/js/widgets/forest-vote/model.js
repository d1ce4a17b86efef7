// One recorded forest, the new borrower, and how far Play has got.

import { CLASSES, leafOf, unpack } from "../kit/trees.js";

export class Election {
  /** During Play, what the picked tree has done so far: { drawn, grown, voted }. */
  progress = null;

  constructor(data) {
    this.data = data;
    this.reset();
  }

  reset() {
    this.newcomer = this.data.newcomer;
    this.showsOneTree = false;
    this.#useForest(0);
  }

  /** Goes round the spare forests. The chapter's own comes back with reset(). */
  nextForest() {
    this.#useForest((this.forestIndex % (this.data.forests.length - 1)) + 1);
  }

  get member() {
    return this.members[this.picked];
  }

  get shadesOneTree() {
    return this.showsOneTree || this.progress !== null;
  }

  /** The picked tree's draws so far. */
  get draws() {
    return this.member.draws.slice(0, this.progress?.drawn);
  }

  get leftOut() {
    if (this.draws.length < this.member.draws.length) return [];
    return this.data.borrowers.filter((borrower) => !this.timesDrawn(borrower));
  }

  timesDrawn(borrower) {
    return this.draws.filter((drawn) => drawn === borrower).length;
  }

  /** Whether a tree has reached a step of Play: "grown" or "voted". */
  has(step, index = this.picked) {
    if (!this.progress || index < this.picked) return true;
    return index === this.picked && Boolean(this.progress[step]);
  }

  /** Where the star ends up in a tree, once that tree has voted. */
  starsLeaf(index) {
    return this.has("voted", index) ? leafOf(this.members[index].tree, this.newcomer) : null;
  }

  /** Each class's votes for a row, from the trees that have voted. */
  votes(row = this.newcomer) {
    const voters = this.members.filter((_, index) => this.has("voted", index));
    const answers = voters.map(({ tree }) => leafOf(tree, row).answer);
    return CLASSES.map((_, label) => answers.filter((answer) => answer === label).length);
  }

  share(votes) {
    return this.data.shares[this.members.length][votes];
  }

  #useForest(index) {
    const { draws, trees } = this.data.forests[index];
    this.forestIndex = index;
    this.picked = 0;
    this.members = trees.map((packed, at) => {
      const drawn = draws[at].map((row) => this.data.borrowers[row]);
      return { title: `Tree ${at + 1}`, draws: drawn, tree: unpack(packed, drawn) };
    });
  }
}

/** Every forest here has an odd number of trees, so there is no tie. */
export function majority(votes) {
  return votes.indexOf(Math.max(...votes));
}
