// The forest vote: watch each tree draw its borrowers, grow, and vote on a new borrower.

import { narration } from "./forest-vote/messages.js";
import { Election } from "./forest-vote/model.js";
import { ballots, drawStacks, tally } from "./forest-vote/panels.js";
import { planePicture, treePicture } from "./forest-vote/pictures.js";
import { button, choice, playButton, toolbar } from "./kit/controls.js";
import { mount, status } from "./kit/mount.js";

const HOLD = { draw: 140, drawn: 1400, grown: 1300, voted: 1800 };

mount("forest-vote", (data, player) => {
  const election = new Election(data);

  function* treeByTree() {
    try {
      for (const [index, { draws }] of election.members.entries()) {
        election.picked = index;
        for (let drawn = 1; drawn <= draws.length; drawn++) {
          election.progress = { drawn };
          yield drawn < draws.length ? HOLD.draw : HOLD.drawn;
        }
        election.progress.grown = true;
        yield HOLD.grown;
        election.progress.voted = true;
        yield HOLD.voted;
      }
      election.showsOneTree = false;
    } finally {
      election.progress = null;
    }
  }

  const shade = (index) => {
    election.showsOneTree = index === 1;
  };

  return () => [
    toolbar(
      "options",
      playButton(player, treeByTree),
      choice("Shading", ["Whole forest", "One tree"], Number(election.shadesOneTree), shade),
      button("Another forest", () => election.nextForest(), { kind: "apart" }),
      button("Reset", () => election.reset()),
    ),
    planePicture(election),
    tally(election),
    ballots(election),
    status(narration(election)),
    drawStacks(election),
    treePicture(election),
  ];
});
