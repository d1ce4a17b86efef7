// Stepping through boosting. A round has two halves: fit a stump, then apply it.

import { button, playButton, slider } from "./controls.js";

export class Rounds {
  /** Counts halves from 0, where the first stump has just been fitted. */
  #position = 0;

  /** `hold(index)` is how long Play shows each half of a round, in ms. */
  constructor(count, hold) {
    this.count = count;
    this.hold = hold;
  }

  /** The round, counted from 0. */
  get index() {
    return Math.floor(this.#position / 2);
  }

  get applied() {
    return this.#position % 2 === 1;
  }

  get #atEnd() {
    return this.#position === 2 * this.count - 1;
  }

  /** Play, Back, Step, Restart and a slider over the rounds. */
  controls(player) {
    const go = (position) => {
      this.#position = position;
    };
    return [
      playButton(player, () => this.#script()),
      button("Back", () => go(this.#position - 1), { disabled: this.#position === 0 }),
      button("Step", () => go(this.#position + 1), { disabled: this.#atEnd, kind: "primary" }),
      button("Restart", () => go(0)),
      slider({
        label: "Round",
        count: this.count,
        index: this.index,
        text: `${this.index + 1} of ${this.count}`,
        onInput: (index) => go(2 * index + Number(this.applied)),
      }),
    ];
  }

  /** Moves on at once, or starts again from the end. */
  *#script() {
    this.#position = this.#atEnd ? 0 : this.#position + 1;
    while (!this.#atEnd) {
      yield this.hold(this.index);
      this.#position++;
    }
  }
}
