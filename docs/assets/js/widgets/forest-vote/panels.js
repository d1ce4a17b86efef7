// The trees' cards, the running tally, and the picked tree's draws.

import { canvas } from "../kit/canvas.js";
import { h } from "../kit/dom.js";
import { className, markerIcon, tone } from "../kit/scatter.js";
import { counted, equals } from "../kit/words.js";
import { thumbnail } from "./thumbnail.js";

export function ballots(election) {
  const card = ({ title, tree }, index) => {
    const leaf = election.starsLeaf(index);
    return h(
      "button.ballot",
      {
        type: "button",
        class: leaf ? tone(leaf.answer) : "waiting",
        "aria-pressed": index === election.picked,
        onclick() {
          election.picked = index;
        },
      },
      h("span", {}, title),
      canvas(
        "thumbnail",
        "votes",
        (size) => election.has("grown", index) && thumbnail(size, tree, leaf),
      ),
      leaf ? className(leaf.answer) : h("span", {}, "not yet"),
    );
  };
  const style = `--trees: ${election.members.length}`;
  return h(
    "div.ballots",
    { key: "ballots", role: "group", "aria-label": "The trees", style },
    election.members.map(card),
  );
}

/** One cell a tree: votes for paid fill from the left, votes for not paid from the right. */
export function tally(election) {
  const votes = election.votes();
  const total = election.members.length;
  const end = (count, label) => {
    const share = election.share(count);
    return h(
      "div.score",
      {},
      h("span", {}, className(label), `: ${counted(count, "vote")}`),
      h(
        "small",
        {},
        election.progress
          ? "so far"
          : `probability ${count}/${total} ${equals(share)} ${share.text}`,
      ),
    );
  };
  const cells = election.members.map((_, index) =>
    h("i", { class: index < votes[0] ? tone(0) : index >= total - votes[1] ? tone(1) : "waiting" }),
  );
  return h("div.tally", { key: "tally" }, votes.map(end), h("div.cells", {}, cells));
}

/** A stack of markers over each borrower's name, one for each time the tree drew them. */
export function drawStacks(election) {
  const stack = (borrower) => {
    const times = election.timesDrawn(borrower);
    const out = election.leftOut.includes(borrower);
    const markers = Array.from({ length: times }, () => markerIcon(borrower.label));
    return h(
      "li",
      { class: out && "out" },
      h("span.pile", {}, out ? markerIcon(borrower.label, "hollow") : markers),
      h("b", {}, borrower.name),
      h("small", {}, out ? "out" : times ? `×${times}` : ""),
    );
  };
  const title = `${election.member.title} drew`;
  return h(
    "div.draws",
    { key: "draws" },
    h("p", {}, h("b", {}, title), " ", election.draws.map(({ name }) => name).join(" ")),
    h("ul", { "aria-label": "Times drawn" }, election.data.borrowers.map(stack)),
  );
}
