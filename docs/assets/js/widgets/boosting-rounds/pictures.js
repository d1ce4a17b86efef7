// The round's stump on the weighted borrowers, the vote so far, and each stump's say.

import { canvas } from "../kit/canvas.js";
import { h } from "../kit/dom.js";
import { surface } from "../kit/drag.js";
import { axes, frame, heading, UNDER_A_HEADING } from "../kit/plot.js";
import {
  borrowerMarks,
  ensembleRegions,
  legend,
  rectangle,
  snap,
  star,
  tone,
  treeRegions,
} from "../kit/scatter.js";
import { CLASSES, questionText } from "../kit/trees.js";
import { counted } from "../kit/words.js";

// An equal weight is drawn larger than the usual marker, so that light rows stay visible.
const EQUAL_WEIGHT = 1.7;
// The depth of the shading, where a single tree's tint is 1.
const SHADE = { tied: 0.4, surest: 2.3 };

export function stumpPicture({ data, round, weights }) {
  const { features, borrowers } = data;
  const title = `Stump ${round.number}: ${questionText(round.tree, features)}`;
  const look = (_, index) => ({
    weight: EQUAL_WEIGHT * borrowers.length * weights[index].value,
    ringed: round.wrong.includes(index),
  });
  const draw = (size) => {
    const plot = frame(size, ...features, UNDER_A_HEADING);
    return [
      axes(plot),
      heading(plot, title),
      treeRegions(plot, round.tree),
      legend(plot),
      borrowerMarks(plot, borrowers, look),
    ];
  };
  return canvas("plane", `${title}. A marker's area is its weight, and a ring is a mistake`, draw);
}

export function votePicture(committee) {
  const { data, round, voters, newcomer } = committee;
  const { features, borrowers } = data;
  const right = borrowers.length - round.vote_wrong.length;
  const title = `Vote of ${counted(voters.length, "stump")}: ${right} of ${borrowers.length} right`;
  const largest = Math.max(...round.scores.flat().map(({ value }) => Math.abs(value)));
  const judge = (row) => {
    const { answer, score } = committee.vote(row);
    const lead = Math.abs(score.value) / largest;
    return { answer, strength: SHADE.tied + (SHADE.surest - SHADE.tied) * lead };
  };
  const move = (point) => {
    committee.newcomer = snap(point, features);
  };
  const look = (_, index) => ({ ringed: round.vote_wrong.includes(index) });
  const stumps = voters.map(({ tree }) => tree);
  const draw = (size) => {
    const plot = frame(size, ...features, UNDER_A_HEADING);
    return [
      axes(plot),
      heading(plot, title),
      ensembleRegions(plot, stumps, judge),
      legend(plot, newcomer),
      h("g.keeps-playing", {}, surface(plot, move), star(plot, newcomer, move)),
      borrowerMarks(plot, borrowers, look, newcomer),
    ];
  };
  return canvas("vote", title, draw, { interactive: true });
}

/** A bar a stump: up if it answers "not paid" for the new borrower, and down if "paid". */
export function sayPicture({ members, ballots }) {
  const loudest = 1.15 * Math.max(...members.map(({ say }) => say.value));
  const across = {
    title: "Stump",
    domain: [0.5, members.length + 0.5],
    ticks: members.map(({ number }) => ({ value: number, text: number })),
  };
  const up = { domain: [-loudest, loudest], ticks: [{ value: 0 }] };
  const draw = (size) => {
    const plot = frame(size, across, up, { ...UNDER_A_HEADING, left: 56 });
    const bar = ({ say, answer }, index) =>
      h("rect.bar", {
        class: tone(answer),
        ...rectangle(plot, [
          [index + 0.65, index + 1.35],
          answer ? [0, say.value] : [-say.value, 0],
        ]),
      });
    const side = (name, label) =>
      h(
        "text.toned.end",
        { class: tone(label), x: plot.left - 4, y: plot.y((label - 0.5) * loudest) + 4 },
        name,
      );
    const title = "Each stump's say on the star";
    return [axes(plot), heading(plot, title), ballots.map(bar), CLASSES.map(side)];
  };
  return canvas("says", "Each stump's say, and its answer for the new borrower", draw);
}
