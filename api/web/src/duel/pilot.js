// Turns what the player presses and holds into actions, sent at the right ticks.

/** @import { DuelAction, DuelDirection, DuelView } from "#types" */
/** @import { LiveMatch } from "../api/live.js" */
/** @import { Arena } from "./arena/arena.js" */
import { myFighter } from "./view.js";

/** @typedef {DuelDirection | "hit" | "potion" | "spell" | "revive" | "spawn" | "wait"} Control */

/** A key that is let go sooner than this makes one step, and no more. */
const HOLD_MS = 145;
/** The server keeps an action that is this many ticks early. */
const SERVER_PATIENCE = 2;
/** And this keeps one that is a little earlier, so that quick taps are not lost. */
const OWN_PATIENCE = 6;
/** How long to trust that a charge or a cast went through, before the frames confirm it. */
const TRUST_MS = 250;

export class Pilot {
  /** When each control went down, the latest last. @type {Map<Control, number>} */
  #held = new Map();
  /** Actions that are not quite due, by type. @type {Map<string, DuelAction>} */
  #early = new Map();
  #expected = { isCharged: false, until: 0 };
  #live;
  #arena;

  /** @param {LiveMatch<"duel">} live @param {Arena} arena */
  constructor(live, arena) {
    this.#live = live;
    this.#arena = arena;
  }

  /** @returns {DuelView} */
  get #view() {
    return this.#live.match.state;
  }

  /** @param {Control} control */
  press(control) {
    const action = this.#actionOf(control);
    if (this.#view.clock === "stepped") {
      this.#live.push({
        type: "step",
        ticks: this.#view.rules.intervals.move,
        actions: action ? [action] : [],
      });
      return;
    }
    if (!action) return;
    this.#held.set(control, performance.now());
    const wait = this.#ticksUntil(action);
    // One that is far too early goes at once, for the server to say so.
    if (wait > SERVER_PATIENCE && wait <= OWN_PATIENCE) this.#early.set(action.type, action);
    else this.#send([action]);
  }

  /** @param {Control} control */
  release(control) {
    this.#held.delete(control);
  }

  releaseAll() {
    this.#held.clear();
    this.#early.clear();
  }

  /** Called at each tick: sends what is held or waiting, once it is nearly due. */
  tick() {
    const wanted = new Map();
    for (const [control, since] of this.#held) {
      const action = control !== "spell" && performance.now() - since >= HOLD_MS && this.#actionOf(control);
      if (action && action.type in this.#view.rules.intervals) wanted.set(action.type, action);
    }
    const due = [...new Map([...wanted, ...this.#early]).values()].filter(
      (action) => this.#ticksUntil(action) <= SERVER_PATIENCE,
    );
    if (myFighter(this.#view)?.hp) this.#send(due);
  }

  /** @param {DuelAction[]} actions */
  #send(actions) {
    if (actions.length === 0) return;
    for (const action of actions) {
      this.#early.delete(action.type);
      const isSpell = action.type === "charge" || action.type === "cast";
      if (isSpell && this.#ticksUntil(action) <= SERVER_PATIENCE) {
        this.#expected = { isCharged: action.type === "charge", until: performance.now() + TRUST_MS };
      }
    }
    this.#live.push({ type: "act", actions });
  }

  /** @param {DuelAction} action */
  #ticksUntil({ type }) {
    /** @type {Record<string, number | undefined>} */
    const ready = myFighter(this.#view)?.ready ?? {};
    return (ready[type] ?? 0) - this.#view.tick;
  }

  /** @param {Control} control @returns {DuelAction | null} */
  #actionOf(control) {
    switch (control) {
      case "wait":
        return null;
      case "spell":
        return this.#spell();
      case "hit":
      case "potion":
      case "revive":
      case "spawn":
        return { type: control };
      default:
        return { type: "move", direction: control };
    }
  }

  /** @returns {DuelAction | null} */
  #spell() {
    const { isCharged, until } = this.#expected;
    if (!(performance.now() < until ? isCharged : myFighter(this.#view)?.charged))
      return { type: "charge", spell: "damage" };
    const { cursor } = this.#arena;
    return cursor && { type: "cast", ...cursor, tick: this.#arena.tickSeenAt(cursor) };
  }
}
