// The learning rate and the round on show, and the borrower whose arithmetic is worked.

import { Rounds } from "../kit/rounds.js";

// Play lingers on the rounds that the chapter works by hand, then speeds up.
const SLOW_ROUNDS = 3;
const HOLD = { slow: 1600, quick: 320 };

export class Booster {
  picked = 0;

  constructor(data) {
    this.data = data;
    this.runIndex = data.start;
    this.rounds = new Rounds(this.run.stumps.length, (index) =>
      index < SLOW_ROUNDS ? HOLD.slow : HOLD.quick,
    );
  }

  get run() {
    return this.data.runs[this.runIndex];
  }

  get stump() {
    return this.run.stumps[this.rounds.index];
  }

  get before() {
    return this.run.models[this.rounds.index];
  }

  get after() {
    return this.run.models[this.rounds.index + 1];
  }

  /** How many stumps the model on show holds. */
  get added() {
    return this.rounds.index + Number(this.rounds.applied);
  }

  get model() {
    return this.run.models[this.added];
  }

  /** The stump's leaf for a borrower: 0 for yes and 1 for no. */
  sideOf({ fico }) {
    return fico <= this.stump.threshold ? 0 : 1;
  }
}
