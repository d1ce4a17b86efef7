// The tree builder: grow a tree by hand, one question at a time.

import { button, choice, playButton, toolbar } from "./kit/controls.js";
import { mount, status } from "./kit/mount.js";
import { snap } from "./kit/scatter.js";
import * as say from "./tree-builder/messages.js";
import { Builder } from "./tree-builder/model.js";
import { curvePicture, planePicture, treePicture } from "./tree-builder/pictures.js";
import { arithmetic, lineUp } from "./tree-builder/working.js";

const SEARCH_FRAME = 450;

mount("tree-builder", (data, player) => {
  const builder = new Builder(data);
  let newcomer = data.newcomer;
  let tracing = false;
  let tried = null;
  let message = null;

  /** Wraps a change to the tree or the question, which ends whatever was being said. */
  const editing = (change) => (argument) => {
    tracing = false;
    message = null;
    change(argument);
  };

  const actions = {
    pick: editing((address) => builder.pick(address)),
    ask: editing((question) => builder.ask(question)),
    place(row) {
      newcomer = row;
    },
  };

  function* search() {
    try {
      for (const [index, candidate] of builder.candidates.entries()) {
        actions.ask(candidate);
        tried = index + 1;
        yield SEARCH_FRAME;
      }
      actions.ask(builder.best[0]);
      message = say.found(builder);
    } finally {
      tried = null;
    }
  }

  function split() {
    const comparison = say.compared(builder);
    builder.split();
    message = [comparison, say.progress(builder)];
  }

  function useSet(index) {
    if (index !== builder.setIndex) builder.useSet(index);
    newcomer = snap(newcomer, builder.set.features);
  }

  function statusLine() {
    if (tracing) return say.traced(builder, newcomer);
    return message ?? (tried === null ? say.trying(builder) : say.searching(builder, tried));
  }

  return () => {
    const titles = (items) => items.map(({ title }) => title);
    const stuck = { disabled: !builder.question };
    const placed = tracing ? newcomer : null;
    return [
      toolbar(
        "options",
        choice("Borrowers", titles(data.sets), builder.setIndex, editing(useSet)),
        choice(
          "Impurity",
          titles(builder.criteria),
          builder.criterionIndex,
          editing((index) => builder.useCriterion(index)),
        ),
        button(
          "★ New borrower",
          () => {
            tracing = !tracing;
          },
          { pressed: tracing, kind: "apart" },
        ),
      ),
      treePicture(builder, placed, actions),
      planePicture(builder, placed, actions),
      toolbar(
        "actions",
        choice(
          "Feature",
          titles(builder.set.features),
          builder.feature,
          editing((index) => builder.useFeature(index)),
        ),
        playButton(player, search, stuck),
        button("Split", editing(split), { ...stuck, kind: "primary" }),
        button(
          "Undo",
          editing(() => builder.undo()),
          { disabled: !builder.splits.length, kind: "apart" },
        ),
        button(
          "Reset",
          editing(() => builder.reset()),
        ),
      ),
      lineUp(builder, actions),
      status(statusLine()),
      arithmetic(builder),
      curvePicture(builder, tried, actions),
    ];
  };
});
