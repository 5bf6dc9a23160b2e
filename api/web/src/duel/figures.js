// How each of a duel's figures is named and written.

/** @import { DuelFigures, MessageKey } from "#types" */
import { number, percent, seconds, t } from "../i18n.js";
import { NONE } from "../ui/controls.js";

/** @typedef {{ field: keyof DuelFigures, name: MessageKey, write: (value: number) => string }} Figure */

/** @param {number} ms */
export const milliseconds = (ms) => `${number(ms)} ms`;

/** @type {Figure[]} */
export const SKILL = [
  { field: "points", name: "duel.figure.points", write: number },
  { field: "time_to_kill_ms", name: "duel.figure.time_to_kill", write: seconds },
  {
    field: "actions_per_kill",
    name: "duel.figure.actions_per_kill",
    write: (value) => number(value, { maximumFractionDigits: 1 }),
  },
  { field: "accuracy", name: "duel.figure.accuracy", write: percent },
  { field: "reaction_ms", name: "duel.figure.reaction", write: milliseconds },
];

/** @param {"duels" | "won" | "kills" | "deaths" | "potions"} field @returns {Figure} */
export const count = (field) => ({ field, name: `duel.figure.${field}`, write: number });

/** @param {number | null | undefined} value @param {(value: number) => string} write */
export const orNone = (value, write) => (value == null ? NONE : write(value));

/** @param {Figure[]} wanted @param {DuelFigures} figures @returns {[name: string, value: string][]} */
export const named = (wanted, figures) =>
  wanted.map(({ field, name, write }) => [t(name), orNone(figures[field], write)]);
