// How Pokémon, obstacles and scores look, wherever they appear.

/** @import { RaceObstacle, RacePokemon, RaceRivalObstacle } from "#types" */
/** @import { Child } from "../ui/dom.js" */
import { number, t } from "../i18n.js";
import { bar, unseen } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @type {RaceObstacle[]} */
export const KINDS = ["strength", "dexterity", "intelligence"];
const BEST_ATTRIBUTE = 10;

/** @param {number} value */
export const score = (value) => number(value, { minimumFractionDigits: value === 100 ? 0 : 2 });

/** @param {RacePokemon} pokemon @param {(kind: string) => Child} [name] How to give each attribute's name. */
export const attributes = (pokemon, name = (text) => h("span.label", text)) =>
  h(
    "span.attributes",
    KINDS.map((kind) =>
      h(
        "span",
        { "data-kind": kind },
        icon(kind),
        name(t(`race.${kind}`)),
        bar(pokemon[kind] / BEST_ATTRIBUTE),
        h("b", pokemon[kind]),
      ),
    ),
  );

/**
 * A Pokémon has no picture, so it runs as a counter with its initial.
 * @param {RacePokemon | null | undefined} pokemon
 */
export const counter = (pokemon) =>
  h("span.counter", { "aria-hidden": "true" }, [...(pokemon?.name ?? "?")][0]);

/** @param {RaceRivalObstacle} kind @param {number} index @param {number | null | undefined} time */
export const obstacle = (kind, index, time) =>
  h(
    "span.obstacle",
    { "data-kind": kind, title: t(`race.${kind}`) },
    icon(kind),
    h("b", { "aria-hidden": "true" }, time ?? "?"),
    unseen(t("race.obstacle", { position: index + 1, obstacle: t(`race.${kind}`), time: time ?? "?" })),
  );

/** @param {(number | null)[]} times */
export const knownTime = (times) => times.reduce((/** @type {number} */ sum, time) => sum + (time ?? 0), 0);
