// The two lanes, and the run along them.

/** @import { RacePokemon, RaceRivalObstacle, RaceView } from "#types" */
/** @import { Child } from "../ui/dom.js" */
import { number, t } from "../i18n.js";
import { prefersStillness } from "../timing.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { verdictOf } from "./cards.js";
import { counter, knownTime, score } from "./parts.js";

const MS_A_UNIT = 130;
const [SHORTEST_MS, LONGEST_MS] = [1800, 6000];
/** A longer lane has no room to show its obstacles. */
const MOST_HURDLES = 40;

/**
 * How far along a lane a runner is after `now` units, from 0 to 1.
 * @param {number[]} times
 * @param {number} now
 */
function progress(times, now) {
  let left = now;
  for (const [index, time] of times.entries()) {
    if (left < time) return (index + left / time) / times.length;
    left -= time;
  }
  return 1;
}

/**
 * The rival's unknown times share evenly what is missing from its total.
 * @param {RaceView} view
 */
function rivalTimes({ rival: { times, time } }) {
  const each = ((time ?? 0) - knownTime(times)) / times.filter((one) => one === null).length;
  return times.map((one) => one ?? each);
}

export class Stadium {
  /**
   * The run being shown.
   * @type {{ view: RaceView, units: number, duration: number, elapsed: number } | null}
   */
  #run = null;
  onFinish = () => {};

  get isRunning() {
    return this.#run !== null;
  }

  /**
   * Shows the view's latest run.
   * @param {RaceView} view
   * @returns {number} How many milliseconds it takes.
   */
  start(view) {
    const units = Math.max(view.runs.at(-1)?.time ?? 0, view.rival.time ?? 0);
    const duration = prefersStillness() ? 0 : Math.min(Math.max(units * MS_A_UNIT, SHORTEST_MS), LONGEST_MS);
    this.#run = { view, units, duration, elapsed: 0 };
    return duration;
  }

  /** @param {number} ms */
  advance(ms) {
    if (!this.#run) return;
    this.#run.elapsed += ms;
    if (this.#run.elapsed >= this.#run.duration) this.skip();
    redraw();
  }

  skip() {
    if (!this.#run) return;
    this.#run = null;
    this.onFinish();
  }

  /** @param {RaceView} view @param {Child} [action] */
  view(view, action) {
    const run = this.#run;
    const { rival, player, last_run, runs } = view;
    const lastRun = runs.at(-1);
    const isAsRun = String(last_run?.track) === String(player.track);
    const now = run
      ? (run.units * run.elapsed) / (run.duration || 1)
      : isAsRun
        ? Number.POSITIVE_INFINITY
        : null;
    return h(
      "section.stadium",

      h(
        "div.lanes",
        { "aria-hidden": "true" },
        lane("rival", rival.pokemon, rival.track, rivalTimes(run?.view ?? view), now),
        lane("player", player.pokemon, player.track, player.times, now),
      ),
      h(
        "div.commentary",
        h(
          "p.grows",
          !run && lastRun ? [h("b.score", score(lastRun.score)), " ", verdictOf(lastRun)] : t("race.aim"),
        ),
        action,
      ),
    );
  }
}

/**
 * @param {"rival" | "player"} side @param {RacePokemon | null | undefined} pokemon
 * @param {RaceRivalObstacle[]} track @param {number[]} times @param {number | null} now None before the start.
 */
function lane(side, pokemon, track, times, now) {
  const hurdles = track.length > MOST_HURDLES ? [] : track;
  const along = now === null ? 0 : progress(times, now);
  return h(
    "div.lane",
    { "data-side": side },
    h(
      "div.hurdles",
      hurdles.map((kind) => h("span", { "data-kind": kind }, icon(kind))),
    ),
    h(
      "span.runner",
      { style: { "--along": along }, "data-moving": along > 0 && along < 1 },
      counter(pokemon),
    ),
    h("b.split", now !== null && number(Math.round(Math.min(now, knownTime(times))))),
  );
}
