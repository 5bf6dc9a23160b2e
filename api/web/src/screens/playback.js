// Moves through a replay's frames, and loads them just ahead of need.

/** @import { Replay, ReplayFrame } from "#types" */
/** @import { Child } from "../ui/dom.js" */
import { everyFrame } from "../timing.js";
import { redraw } from "../ui/dom.js";

const PAGE = 400;

/** @typedef {(query: { from: number, limit: number }) => Promise<Replay>} LoadFrames */
/**
 * How a game shows its replay.
 * @template F
 * @typedef {object} Stage
 * @property {(frame: F, isNext: boolean) => number} enter Moves to a frame, which may be the very next
 *   one or a jump away, and gives the milliseconds to stay on it.
 * @property {(frame: F) => Child} view
 * @property {(ms: number) => void} [advance] Moves its animations on.
 */

export class Playback {
  isPlaying = true;
  speed = 1;
  /** The step that is wanted. `frame` lags behind it while frames load. */
  position = 0;

  /** By step, with holes. @type {ReplayFrame[]} */
  #frames = [];
  #isLoading = false;
  #remaining;
  #load;
  #stage;

  /**
   * @param {Replay} first
   * @param {LoadFrames} load
   * @param {Stage<ReplayFrame>} stage
   * @param {AbortSignal} signal
   */
  constructor(first, load, stage, signal) {
    this.last = first.total - 1;
    this.frame = /** @type {ReplayFrame} */ (first.frames[0]);
    this.#load = load;
    this.#stage = stage;
    this.#remaining = stage.enter(this.frame, false);
    this.#fetchAhead();
    everyFrame(signal, (elapsed) => this.#advance(elapsed * this.speed));
  }

  toggle() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.position === this.last) this.seek(0);
    this.#fetchAhead();
  }

  /** @param {number} steps */
  stepBy(steps) {
    this.isPlaying = false;
    this.seek(this.position + steps);
  }

  /** @param {number} step */
  seek(step) {
    this.position = Math.max(0, Math.min(step, this.last));
    this.#remaining = 0;
    this.#show();
    this.#fetchAhead();
  }

  /** @param {number} ms */
  #advance(ms) {
    this.#stage.advance?.(ms);
    if (!this.isPlaying || this.frame.step !== this.position) return;
    this.#remaining -= ms;
    while (this.#remaining <= 0 && this.position < this.last && this.frame.step === this.position) {
      this.position++;
      this.#show();
      this.#fetchAhead();
    }
    if (this.position === this.last) this.isPlaying = false;
  }

  #show() {
    const frame = this.#frames[this.position];
    if (frame && frame.step !== this.frame.step) {
      this.#remaining += this.#stage.enter(frame, frame.step === this.frame.step + 1);
      this.frame = frame;
    }
    redraw();
  }

  async #fetchAhead() {
    const horizon = Math.min(this.position + PAGE / 2, this.last);
    let from = this.position;
    while (from <= horizon && this.#frames[from]) from++;
    if (from > horizon || this.#isLoading) return;

    this.#isLoading = true;
    const { frames } = await this.#load({ from, limit: PAGE }).finally(() => {
      this.#isLoading = false;
    });
    for (const frame of frames) this.#frames[frame.step] = frame;
    this.#show();
    if (frames.length > 0) this.#fetchAhead();
  }
}
