// Builds the player's track. One obstacle, or the start, is selected, and a new one goes after it.

/** @import { RaceCommand, RaceObstacle } from "#types" */
/** @import { LiveMatch } from "../api/live.js" */
import { number, t } from "../i18n.js";
import { unseen } from "../ui/controls.js";
import { h, redraw, takeFocus } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isShortcut } from "../ui/keys.js";
import { announce } from "../ui/notices.js";
import { MOST_SHOWN, omitted, trackHeading } from "./cards.js";
import { KINDS, obstacle } from "./parts.js";

export class Editor {
  /** How many obstacles come before the next one to be added. */
  #caret = Number.POSITIVE_INFINITY;
  /** Each command waits for the one before, so that quick keys keep their order. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #live;

  /** @param {LiveMatch<"race">} live */
  constructor(live) {
    this.#live = live;
  }

  get #player() {
    return this.#live.match.state.player;
  }

  get #position() {
    return Math.min(this.#caret, this.#player.track.length);
  }

  /** @param {KeyboardEvent} event */
  meaningOf(event) {
    if (isShortcut(event)) return undefined;
    const kind = KINDS[Number(event.key) - 1];
    if (kind) return () => this.#add(kind);
    return {
      Backspace: () => this.#remove(),
      Delete: () => this.#remove(),
      ArrowLeft: () => this.#select(this.#position - 1),
      ArrowRight: () => this.#select(this.#position + 1),
    }[event.key];
  }

  /** Runs once every edit has reached the server. */
  run() {
    return this.#inTurn(() => this.#live.command({ type: "run" }));
  }

  /** @param {number} position */
  #select(position) {
    this.#caret = Math.max(0, position);
  }

  /** @param {RaceObstacle} obstacle */
  #add(obstacle) {
    this.#edit(1, (position) => ({ type: "add_obstacle", obstacle, position }));
  }

  #remove() {
    this.#edit(-1, (position) => position > 0 && { type: "remove_obstacle", position: position - 1 });
  }

  /**
   * @param {number} move How the caret moves.
   * @param {(position: number) => RaceCommand | false} commandAt
   */
  #edit(move, commandAt) {
    // Nothing awaits this, so a refusal reaches the player as any other does.
    void this.#inTurn(async () => {
      const position = this.#position;
      const command = commandAt(position);
      if (!command) return;
      await this.#live.command(command);
      this.#select(position + move);
      const { track, time } = this.#player;
      announce(t("race.track_now", { count: track.length, time: time ?? "?" }));
      redraw();
    });
  }

  /** @param {() => Promise<void>} work */
  async #inTurn(work) {
    const turn = this.#queue.then(work);
    this.#queue = Promise.allSettled([turn]);
    await turn;
  }

  view() {
    const isEmpty = this.#player.track.length === 0;
    return [
      trackHeading(t("race.your_track"), number(this.#player.time ?? 0)),
      this.#track(),
      h(
        "div.palette",
        KINDS.map((kind, index) =>
          h(
            "button",
            {
              "data-kind": kind,
              "aria-label": t("race.add", { obstacle: t(`race.${kind}`) }),
              "aria-keyshortcuts": index + 1,
              onclick: () => this.#add(kind),
              onmount: index === 0 ? takeFocus : undefined,
            },
            h("span", icon("plus"), icon(kind)),
            t(`race.${kind}`),
            h("kbd.keys-only", { "data-key": index + 1 }),
          ),
        ),
      ),
      h(
        "div.row",
        h(
          "button.small",
          { "aria-disabled": String(this.#position === 0), onclick: () => this.#remove() },
          icon("erase"),
          t("race.remove"),
        ),
        h(
          "button.small",
          { "aria-disabled": String(isEmpty), onclick: () => this.#edit(0, () => ({ type: "clear_track" })) },
          t("race.clear"),
        ),
      ),
    ];
  }

  #track() {
    const { track, times } = this.#player;
    const first = Math.max(0, Math.min(this.#position - MOST_SHOWN / 2, track.length - MOST_SHOWN));
    /** @param {number} position @param {ReturnType<typeof h>} face */
    const slot = (position, face) =>
      h(
        "label",
        h("input.cover", {
          type: "radio",
          name: "caret",
          checked: position === this.#position,
          onchange: () => this.#select(position),
        }),
        face,
      );
    return h(
      "div.track",
      { role: "radiogroup", "aria-label": t("race.insert_after") },
      slot(0, h("span.obstacle", { title: t("race.start") }, icon("flag"), unseen(t("race.start")))),
      omitted(first),
      track
        .slice(first, first + MOST_SHOWN)
        .map((kind, index) => slot(first + index + 1, obstacle(kind, first + index, times[first + index]))),
      omitted(track.length - first - MOST_SHOWN),
      track.length === 0 && h("span.muted", t("race.empty")),
    );
  }
}
