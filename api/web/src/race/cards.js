// The two sides of a race, and its runs so far.

/** @import { RaceLane, RacePokemon, RaceRival, RaceRun, RaceView } from "#types" */
/** @import { Child } from "../ui/dom.js" */
import { number, t } from "../i18n.js";
import { table } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { attributes, counter, knownTime, obstacle, score } from "./parts.js";

/** A track may have thousands of obstacles. This many are on the page at once. */
export const MOST_SHOWN = 60;

/**
 * @param {"rival" | "player"} side
 * @param {RacePokemon} pokemon
 * @param {Child} action
 * @param {...Child} content
 */
export const sideCard = (side, pokemon, action, ...content) =>
  h(
    "section.card.stack",
    { "data-side": side },
    h(
      "div.row",
      counter(pokemon),
      h("h2.grows", h("small", t(side === "rival" ? "race.rival" : "race.your_pokemon")), " ", pokemon.name),
      action,
    ),
    attributes(pokemon),
    ...content,
  );

/** @param {string} label @param {string} total */
export const trackHeading = (label, total) =>
  h("div.spread", h("h3", label), h("p.sum", h("small", t("race.total")), " ", h("b", total)));

/**
 * Stands for the obstacles that are off the page.
 * @param {number} count
 */
export const omitted = (count) => count > 0 && h("span.omitted", `+${number(count)}`);

/** @param {Pick<RaceRival, "track" | "times"> | RaceLane} lane */
export const trackOf = ({ track, times }) =>
  h(
    "div.track",
    track.slice(0, MOST_SHOWN).map((kind, index) => obstacle(kind, index, times[index])),
    omitted(track.length - MOST_SHOWN),
  );

/** @param {RaceRival} rival */
export function rivalCard(rival) {
  const total =
    rival.time == null ? t("race.at_least", { time: knownTime(rival.times) }) : number(rival.time);
  return sideCard("rival", rival.pokemon, null, trackHeading(t("race.rival_track"), total), trackOf(rival));
}

/**
 * The player's side, when it cannot be edited.
 * @param {RaceView} view
 */
export const playerCard = ({ player }) =>
  player.pokemon &&
  sideCard(
    "player",
    player.pokemon,
    null,
    trackHeading(t("race.your_track"), number(player.time ?? 0)),
    trackOf(player),
  );

/** @param {RaceRun} run */
export function verdictOf({ time, rival_time }) {
  const gap = Math.abs(time - rival_time);
  return gap === 0
    ? t("race.ending.perfect")
    : t(time < rival_time ? "race.too_fast" : "race.too_slow", { gap });
}

/** @param {RaceView} view */
export const runsCard = ({ runs }) =>
  runs.length > 0 &&
  h(
    "section.card.runs",
    table(
      t("race.runs"),
      [t("game.race"), t("match.you"), t("race.rival"), t("race.score")],
      runs.map((run) => [run.number, number(run.time), number(run.rival_time), h("b", score(run.score))]),
    ),
  );
