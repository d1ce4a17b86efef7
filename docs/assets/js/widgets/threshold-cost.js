// Threshold and cost: choose whom to refuse, and see what the mistakes cost.

import { button, slider, toolbar } from "./kit/controls.js";
import { h } from "./kit/dom.js";
import { mount, status } from "./kit/mount.js";
import { nearest } from "./kit/plot.js";
import { counted } from "./kit/words.js";
import { ledger } from "./threshold-cost/ledger.js";
import { costCurve, histogram, precisionRecallCurve, rocCurve } from "./threshold-cost/pictures.js";

mount("threshold-cost", (data) => {
  const { rules, prices } = data;
  let priceIndex = prices.findIndex((price) => price.default === data.costs.default);
  let ruleIndex = prices[priceIndex].cheapest;

  const choose = (index) => {
    ruleIndex = index;
  };
  /** Picks the rule whose `measure` is nearest to a value that the reader points at. */
  const chooseBy =
    (measure) =>
    ([value]) =>
      choose(
        nearest(
          rules.map((rule) => rule[measure].value),
          value,
        ),
      );

  return () => {
    const price = prices[priceIndex];
    const now = {
      ...data,
      price,
      rule: rules[ruleIndex],
      total: price.totals[ruleIndex],
      saving: price.savings[ruleIndex],
    };
    return [
      toolbar(
        "options",
        slider({
          label: "Decision threshold",
          count: rules.length,
          index: ruleIndex,
          text: now.rule.threshold.text,
          onInput: choose,
        }),
        slider({
          label: "Cost of a default",
          count: prices.length,
          index: priceIndex,
          text: counted(price.default, "unit"),
          onInput(index) {
            priceIndex = index;
          },
        }),
        button("Go to cheapest", () => choose(price.cheapest), {
          disabled: now.total === price.totals[price.cheapest],
        }),
      ),
      histogram(now, chooseBy("threshold")),
      ledger(now),
      status(verdict(now)),
      costCurve(now, chooseBy("threshold")),
      precisionRecallCurve(now, chooseBy("recall")),
      rocCurve(now, chooseBy("false_positive_rate")),
    ];
  };
});

function verdict({ rule, rules, price, total, saving }) {
  const against = saving
    ? [h("b", {}, `${Math.abs(saving)} ${saving > 0 ? "less" : "more"}`), " than"]
    : "the same as";
  const cheapest =
    total === price.totals[price.cheapest]
      ? "No threshold is cheaper."
      : `The cheapest threshold is ${rules[price.cheapest].threshold.text}.`;
  return [
    `Refusing above ${rule.threshold.text} finds ${counted(rule.tp, "defaulter")} and turns away `,
    `${counted(rule.fp, "good borrower")}. It costs ${total} units, `,
    against,
    ` lending to everyone. ${cheapest}`,
  ];
}
