// Residual steps: gradient boosting fits a stump to the residuals and adds a part of it.

import { choice, slider, toolbar } from "./kit/controls.js";
import { mount, status } from "./kit/mount.js";
import { Booster } from "./residual-steps/model.js";
import { errorPicture, fitPicture, residualPicture } from "./residual-steps/pictures.js";
import { arithmetic, narration } from "./residual-steps/working.js";

mount("residual-steps", (data, player) => {
  const booster = new Booster(data);
  const names = data.borrowers.map(({ name }) => name);

  return () => [
    toolbar(
      "options",
      booster.rounds.controls(player),
      slider({
        label: "Learning rate η",
        count: data.runs.length,
        index: booster.runIndex,
        text: booster.run.learning_rate.text,
        onInput(index) {
          booster.runIndex = index;
        },
      }),
    ),
    fitPicture(booster),
    residualPicture(booster),
    status(narration(booster)),
    toolbar(
      "follow",
      choice("Borrower to follow", names, booster.picked, (index) => {
        booster.picked = index;
      }),
    ),
    arithmetic(booster),
    errorPicture(booster),
  ];
});
