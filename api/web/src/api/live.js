// A match that keeps itself up to date, through dropped connections too.

/** @import { CommandOf, DuelFrame, GameKind, LiveMessage, Match, MatchOf } from "#types" */
import { backOff, sleep } from "../timing.js";
import { redraw } from "../ui/dom.js";
import { guestToken, noteGuestMatch } from "./guests.js";
import { address, Problem } from "./http.js";
import { leaveMatch, readMatch, sendCommand } from "./matches.js";
import { accessToken } from "./session.js";

/** @template {GameKind} G */
export class LiveMatch {
  /** Called when the whole match has been replaced. @type {(before: MatchOf[G]) => void} */
  onChange = () => {};
  /** @type {(frame: DuelFrame) => void} */
  onFrame = () => {};
  /** The connection has dropped, and is being made again. */
  isReconnecting = false;
  /** Why the match can no longer be followed. @type {Problem | null} */
  refusal = null;

  /** @type {AbortController | null} */
  #following = null;
  /** @type {WebSocket | null} */
  #socket = null;

  /** @param {MatchOf[G]} match @param {AbortSignal} signal */
  constructor(match, signal) {
    this.match = match;
    this.signal = signal;
    noteGuestMatch(match);
    signal.addEventListener("abort", () => this.disconnect());
  }

  get isFollowing() {
    return this.#following !== null;
  }

  /** Whether it is in play, with the player in one of its seats. */
  get isMineToPlay() {
    return this.match.status === "playing" && this.match.your_seat !== null;
  }

  get #isOver() {
    return this.match.status === "finished" || this.match.status === "cancelled";
  }

  connect() {
    if (this.#following || this.#isOver || this.signal.aborted) return;
    this.#following = new AbortController();
    this.#follow(this.#following.signal);
  }

  disconnect() {
    this.#following?.abort();
    this.#following = null;
    this.isReconnecting = false;
    this.#socket?.close();
    redraw();
  }

  /**
   * Makes a move, exactly once.
   * @param {CommandOf[G]} command
   */
  async command(command) {
    this.#update(await sendCommand(this.match, command));
  }

  /**
   * Sends input that is worth nothing late, so none is kept while the connection is down.
   * @param {CommandOf[G]} command
   */
  push(command) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
  }

  async leave() {
    this.#update(await leaveMatch(this.match));
  }

  /** @param {Match} match */
  #update(match) {
    // A reply and the socket race each other.
    if (match.version < this.match.version || this.signal.aborted) return;
    const before = this.match;
    this.match = /** @type {MatchOf[G]} */ (match);
    noteGuestMatch(match);
    this.onChange(before);
    if (this.#isOver) this.disconnect();
    redraw();
  }

  /** @param {AbortSignal} stopped */
  async #follow(stopped) {
    for (let failures = 0; !stopped.aborted; failures++) {
      try {
        // A browser hides why a socket was refused. A plain read tells, and renews the token.
        if (failures > 0) this.#update(await readMatch(this.match));
        if (!stopped.aborted && (await this.#listen(stopped))) failures = 0;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (!error.isPassing) return this.#giveUp(error);
      }
      if (stopped.aborted) return;
      this.isReconnecting = true;
      redraw();
      await sleep(backOff(failures));
    }
  }

  /** @param {Problem} refusal */
  #giveUp(refusal) {
    this.refusal = refusal;
    this.disconnect();
  }

  /**
   * @param {AbortSignal} stopped
   * @returns {Promise<boolean>} Once the socket closes: whether it ever worked.
   */
  #listen(stopped) {
    const { game, id } = this.match;
    const url = address(`/v1/${game}/matches/${id}/live`).href.replace(/^http/, "ws");
    const socket = new WebSocket(url, ["recreo", `bearer.${guestToken(id) ?? accessToken()}`]);
    this.#socket = socket;
    let hasWorked = false;
    socket.onmessage = ({ data }) => {
      if (stopped.aborted) return;
      /** @type {LiveMessage} */
      const message = JSON.parse(data);
      hasWorked = true;
      this.isReconnecting = false;
      if (message.type === "match") this.#update(message.match);
      if (message.type === "frame") this.onFrame(/** @type {DuelFrame} */ (message.frame));
    };
    return new Promise((resolve) => {
      socket.onclose = () => resolve(hasWorked);
    });
  }
}
