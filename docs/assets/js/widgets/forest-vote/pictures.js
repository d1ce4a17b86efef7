// The forest's regions with the star, and the picked tree.

import { canvas } from "../kit/canvas.js";
import { treeDiagram } from "../kit/diagram.js";
import { h } from "../kit/dom.js";
import { surface } from "../kit/drag.js";
import { axes, frame } from "../kit/plot.js";
import { borrowerMarks, ensembleRegions, legend, snap, star, treeRegions } from "../kit/scatter.js";
import { pathText } from "../kit/trees.js";
import { majority } from "./model.js";

// The depth of the shading, where a single tree's tint is 1.
const SHADE = { tied: 0.4, unanimous: 2.5 };

export function planePicture(election) {
  const { features, borrowers } = election.data;
  const { members, member, newcomer, shadesOneTree } = election;
  const move = (point) => {
    election.newcomer = snap(point, features);
  };
  const judge = (row) => {
    const votes = election.votes(row);
    const margin = Math.abs(votes[0] - votes[1]) / members.length;
    return {
      answer: majority(votes),
      strength: SHADE.tied + (SHADE.unanimous - SHADE.tied) * margin,
    };
  };
  const asDrawn = (borrower) => {
    const weight = election.timesDrawn(borrower);
    return { weight, faint: !weight, note: weight > 1 && `×${weight}` };
  };
  const draw = (size) => {
    const plot = frame(size, ...features);
    return [
      axes(plot),
      shadesOneTree
        ? election.has("grown") && treeRegions(plot, member.tree)
        : ensembleRegions(
            plot,
            members.map(({ tree }) => tree),
            judge,
          ),
      legend(plot, newcomer),
      h("g.keeps-playing", {}, surface(plot, move), star(plot, newcomer, move)),
      borrowerMarks(plot, borrowers, shadesOneTree ? asDrawn : undefined, newcomer),
    ];
  };
  const label = `The borrowers, over the regions of ${shadesOneTree ? member.title : "the forest"}`;
  return canvas("plane", label, draw, { interactive: true });
}

export function treePicture(election) {
  const { member, picked } = election;
  const { features } = election.data;
  const draw = (size) =>
    election.has("grown")
      ? treeDiagram(size, member.tree, features, { path: election.starsLeaf(picked)?.address })
      : h("text.tick", { x: size.width / 2, y: size.height / 2 }, "First it draws its borrowers…");
  const way = pathText(member.tree, election.newcomer, features);
  return canvas("tree", `${member.title}. The new borrower's path: ${way}`, draw);
}
