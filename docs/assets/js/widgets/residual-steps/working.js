// One borrower's arithmetic in a round, and what the widget says about the round.

import { h } from "../kit/dom.js";
import { fraction, maths, operand, symbol, workedLines, wrapping } from "../kit/maths.js";
import { equals, spoken } from "../kit/words.js";

export function narration({ run, rounds, stump, before, after }) {
  const number = rounds.index + 1;
  if (!rounds.applied) {
    const [yes, no] = stump.steps.map(spoken);
    return [
      `Stump ${number} is fitted to the residuals. It asks `,
      h("b.question-text", {}, `fico ≤ ${stump.threshold}`),
      `, and its steps are ${yes} for yes and ${no} for no.`,
    ];
  }
  const [was, is] = [before, after].map(({ errors }) => errors);
  const turn = is[1].value < was[1].value ? "falls" : "rises";
  return [
    `The model adds stump ${number}, times ${run.learning_rate.text}. `,
    `The training error falls from ${spoken(was[0])} to ${spoken(is[0])}. `,
    `The validation error ${turn} to ${spoken(is[1])}.`,
  ];
}

export function arithmetic(booster) {
  const { data, run, rounds, stump, before, after, picked } = booster;
  const borrower = data.borrowers[picked];
  const side = booster.sideOf(borrower);
  const [sum, step, eta] = [stump.sums[side], stump.steps[side], run.learning_rate];
  const [was, is] = [before.fit[picked], after.fit[picked]];
  const residual = ({ fit, residuals }) =>
    maths(
      borrower.rate,
      "−",
      fit[picked],
      equals(fit[picked], residuals[picked]),
      residuals[picked],
    );
  const update = [
    [was, "+", eta, "×", operand(step)],
    [equals(was, step, is), is],
  ];
  return workedLines([
    [`${borrower.name}'s residual`, residual(before)],
    ["Its leaf's step", maths(fraction(sum, stump.rows[side]), equals(sum, step), step)],
    [
      ["Prediction ", maths(symbol("F", rounds.index + 1))],
      rounds.applied ? wrapping(update) : h("small", {}, "press Step to add the stump"),
    ],
    ["New residual", rounds.applied && residual(after)],
  ]);
}
