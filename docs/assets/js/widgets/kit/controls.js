// Buttons, switches and sliders: native elements, so keys and screen readers work unaided.

import { h } from "./dom.js";
import { IGNORED } from "./mount.js";

const ICONS = {
  play: "M4 2.5v11l9.5-5.5z",
  pause: "M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z",
};

/** A disabled button keeps the focus, so a reader on the keyboard does not lose their place. */
export function button(label, onclick, { disabled = false, pressed, kind } = {}) {
  return h(
    "button.control",
    {
      type: "button",
      class: kind,
      "aria-disabled": disabled,
      "aria-pressed": pressed,
      onclick: disabled ? () => IGNORED : onclick,
    },
    label,
  );
}

/** Starts, pauses and resumes `script`, a generator function (see player.js). */
export function playButton(player, script, { disabled } = {}) {
  const path = h("path", { d: player.playing ? ICONS.pause : ICONS.play });
  const label = player.playing ? "Pause" : player.paused ? "Resume" : "Play";
  return button(
    [h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, path), label],
    () => player.toggle(script),
    { disabled, kind: "play" },
  );
}

/** One of a few `labels`. `onChoose` gets the index. */
export function choice(name, labels, chosen, onChoose) {
  const options = labels.map((label, index) =>
    button(label, () => onChoose(index), { pressed: index === chosen }),
  );
  return h("div.choice", { role: "group", "aria-label": name }, options);
}

/** A bare slider over the positions 0 to count - 1. `text` is the value in words. */
export function range({ label, count, index, text, onInput }) {
  return h("input.range", {
    type: "range",
    min: 0,
    max: count - 1,
    value: index,
    "aria-label": label,
    "aria-valuetext": text,
    oninput: (event) => onInput(event.target.valueAsNumber),
  });
}

/** A range under its label and its value. */
export function slider(options) {
  return h(
    "label.slider",
    {},
    h("span", {}, options.label),
    h("b", { "aria-hidden": true }, options.text),
    range(options),
  );
}

/** A row of controls in the grid area `area`. */
export function toolbar(area, ...children) {
  return h("div.toolbar", { key: area, style: `grid-area: ${area}` }, children);
}
