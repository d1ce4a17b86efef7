// What the forest vote says about each step.

import { className, rowText } from "../kit/scatter.js";
import { leafOf, leavesOf } from "../kit/trees.js";
import { counted, listed } from "../kit/words.js";
import { majority } from "./model.js";

export function narration(election) {
  const { progress, member, newcomer } = election;
  const vote = [`${member.title} votes `, className(leafOf(member.tree, newcomer).answer), "."];
  if (!progress) return [outcome(election), " ", vote];
  if (progress.voted) {
    const [paid, notPaid] = election.votes();
    return [
      "The star follows the questions down to a leaf. ",
      vote,
      ` So far: ${paid} paid, ${notPaid} not paid.`,
    ];
  }
  if (progress.grown) {
    const leaves = counted(leavesOf(member.tree).length, "leaf", "leaves");
    return `${member.title} grows on those draws alone, until each leaf is pure. It has ${leaves}.`;
  }
  const out = election.leftOut.map(({ name }) => name);
  const missing = out.length ? ` It leaves out ${listed(out)}.` : "";
  return `${member.title} draws ${member.draws.length} times, putting each borrower back.${missing}`;
}

function outcome(election) {
  const { forestIndex, newcomer, data } = election;
  const votes = election.votes();
  const name = forestIndex
    ? `forest with seed ${data.forests[forestIndex].seed}`
    : "chapter's forest";
  return [
    `For ${rowText(newcomer, data.features)}, the ${name} answers `,
    className(majority(votes)),
    ` by ${Math.max(...votes)} votes to ${Math.min(...votes)}.`,
  ];
}
