/** @import { LingoHint, LingoHintOffers } from "#types" */
import { explain, signed, t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @type {LingoHint[]} */
const HINTS = ["letter", "word"];

/**
 * Each hint with its price, or with why it cannot be had.
 * @param {LingoHintOffers} offers
 * @param {(hint: LingoHint) => unknown} ask
 */
export const hintButtons = (offers, ask) =>
  h(
    "div.hints",
    HINTS.map((hint) => {
      const { cost, refusal } = offers[hint];
      return h(
        "button",
        { "aria-disabled": refusal && "true", onclick: () => refusal || ask(hint) },
        h("span", icon("bulb"), t(`lingo.hint.${hint}`)),
        h("small", refusal ? explain(refusal) : t("lingo.price", { count: cost, cost: signed(-cost) })),
      );
    }),
  );
