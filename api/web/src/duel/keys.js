// The duel's keys: what they do, and how they are shown.

/** @import { Control, Pilot } from "./pilot.js" */
import { t } from "../i18n.js";
import { isDialogOpen } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/**
 * By position, so that WASD is the same four keys on any layout.
 * @type {Record<string, Control | undefined>}
 */
const CONTROLS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
  Space: "hit",
  ControlLeft: "hit",
  ControlRight: "hit",
  KeyU: "potion",
  KeyH: "spell",
  KeyR: "revive",
  KeyX: "spawn",
  Period: "wait",
};

/** @param {Pilot} pilot @param {() => boolean} isFighting @param {AbortSignal} signal */
export function bindKeys(pilot, isFighting, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const control = CONTROLS[event.code];
    if (!control) return;
    if (event.type === "keyup") pilot.release(control);
    if (!isFighting() || isDialogOpen() || event.metaKey || event.altKey) return;
    // With Ctrl down for a hit, S would save the page and D would bookmark it.
    event.preventDefault();
    if (event.type === "keydown" && !event.repeat) pilot.press(control);
  }
  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", onKey, { signal });
  addEventListener("blur", () => pilot.releaseAll(), { signal });
}

/** @param {string[]} keys */
export const keycaps = (keys) =>
  h(
    "span.keycaps.keys-only",
    keys.map((key) => h("kbd", key)),
  );

export const keyNames = () => ({
  move: ["WASD", t("duel.key.arrows")],
  hit: [t("duel.key.space"), "Ctrl"],
  spell: [t("duel.key.click"), "H"],
  potion: ["U"],
});

/** @param {[keys: string[], meaning: string][]} [more] */
export function keyGuide(more = []) {
  const names = keyNames();
  /** @type {typeof more} */
  const rows = [
    [names.move, t("duel.action.move")],
    [names.hit, t("duel.action.hit")],
    [names.spell, t("duel.guide.spell")],
    [names.potion, t("duel.action.potion")],
    ...more,
  ];
  return [
    h(
      "dl.key-guide.keys-only",
      rows.map(([keys, meaning]) => h("div", h("dt", keycaps(keys)), h("dd", meaning))),
    ),
    h("p.touch-only", t("duel.guide.touch")),
  ];
}
