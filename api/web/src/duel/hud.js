// What surrounds the arena: health, time and points above it, and the actions beside it.

/** @import { DuelFighter, DuelView, MatchSummary, Props } from "#types" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Arena } from "./arena/arena.js" */
/** @import { Control, Pilot } from "./pilot.js" */
import { number, stopwatch, t } from "../i18n.js";
import { bar, unseen } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { keycaps, keyNames } from "./keys.js";
import { isFriend, myFighter, nameOf } from "./view.js";

/** A longer series shows only the health of the first few who are standing. */
const MOST_GAUGES = 3;

/** @param {MatchSummary} match @param {DuelView} view */
export function statusBar(match, view) {
  /** @param {DuelFighter} fighter */
  const gauge = (fighter) =>
    h(
      "div.gauge",
      { key: fighter.id },
      h("span.name", nameOf(match, fighter)),
      h("b", unseen(t("duel.health")), fighter.hp),
      bar(fighter.hp / fighter.max_hp),
    );
  const friends = view.fighters.filter((fighter) => isFriend(view, fighter));
  const foes = view.fighters.filter(
    (fighter) => !isFriend(view, fighter) && (fighter.hp > 0 || view.mode === "teams"),
  );
  /** @param {string} name @param {string} value */
  const reading = (name, value) => h("div", h("dt", name), h("dd", value));
  return h(
    "div.status-bar",
    h("div.team", { "data-team": "friends" }, friends.map(gauge)),
    h(
      "dl",
      reading(t("duel.figure.time"), stopwatch(Math.floor((view.tick * view.rules.tick_ms) / 1000))),
      view.series && reading(t("duel.figure.kills"), `${view.series.killed}/${view.series.total}`),
      !view.scored
        ? reading(t("duel.unscored"), "–")
        : view.points != null && reading(t("duel.figure.points"), number(view.points)),
    ),
    h("div.team", { "data-team": "foes" }, foes.slice(0, MOST_GAUGES).map(gauge)),
  );
}

/** @param {Arena} arena @param {Props} [props] @param {Child} [overlay] */
export const court = (arena, props, overlay) =>
  h("div.court", h("div", { role: "img", "aria-label": t("duel.arena"), ...props }, arena.canvas), overlay);

/**
 * Each action fills up again as its interval passes. On a touch screen they are the controls.
 * @param {DuelView} view
 * @param {Pilot} pilot
 */
export function actionBar(view, pilot) {
  const me = myFighter(view);
  if (!me) return null;
  /** @param {Control} control @returns {Props} */
  const holding = (control) => ({
    tabindex: -1,
    onpointerdown: () => pilot.press(control),
    onpointerup: () => pilot.release(control),
    onpointerleave: () => pilot.release(control),
    oncontextmenu: (event) => event.preventDefault(),
  });
  /**
   * @param {"hit" | "cast" | "potion"} type
   * @param {"hit" | "spell" | "potion"} control
   * @param {string} label
   */
  function action(type, control, label) {
    const left = Math.max(me ? me.ready[type] - view.tick - 1 : 0, 0) / view.rules.intervals[type];
    const props = {
      ...holding(control),
      "data-action": type,
      "data-lit": type === "cast" && me?.charged,
      style: { "--left": left },
    };
    return h("button.action", props, icon(type), h("span", label), keycaps(keyNames()[control]));
  }
  const directions = /** @type {const} */ (["up", "left", "right", "down"]);
  return [
    h(
      "div.pad.touch-only",
      directions.map((way) =>
        h(
          "button",
          { ...holding(way), "aria-label": t(`duel.direction.${way}`), style: { "grid-area": way } },
          icon(way),
        ),
      ),
    ),
    h(
      "div.actions",
      action("hit", "hit", t("duel.action.hit")),
      action("cast", "spell", t(me.charged ? "duel.action.cast" : "duel.action.charge")),
      action("potion", "potion", t("duel.action.potion")),
      view.clock === "stepped" &&
        h("button.action", holding("wait"), icon("clock"), h("span", t("duel.wait")), keycaps(["."])),
    ),
  ];
}
