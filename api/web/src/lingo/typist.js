// The guess that the player is writing.

/** @import { LiveMatch } from "../api/live.js" */
import { Problem } from "../api/http.js";
import { redraw } from "../ui/dom.js";
import { isShortcut } from "../ui/keys.js";
import { letterOf } from "./keyboard.js";

export class Typist {
  typed = "";
  /** The code with which the server turned the guess down. @type {string | null} */
  refusal = null;
  #isSending = false;
  #live;
  #onInput;

  /** @param {LiveMatch<"lingo">} live @param {() => void} onInput */
  constructor(live, onInput) {
    this.#live = live;
    this.#onInput = onInput;
  }

  /** @param {KeyboardEvent} event */
  meaningOf(event) {
    if (isShortcut(event)) return undefined;
    if (event.key === "Enter") return () => this.enter();
    if (event.key === "Backspace") return () => this.erase();
    const letter = letterOf(event.key);
    return letter ? () => this.type(letter) : undefined;
  }

  /** @param {string} letter */
  type(letter) {
    this.#write((this.typed + letter).slice(0, this.#live.match.state.letters));
  }

  erase() {
    this.#write(this.typed.slice(0, -1));
  }

  clear() {
    this.typed = "";
    this.refusal = null;
  }

  async enter() {
    this.#onInput();
    if (this.#isSending || !this.typed) return;
    this.#isSending = true;
    this.refusal = null;
    try {
      await this.#live.command({ type: "guess", word: this.typed });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.refusal = error.code;
    } finally {
      this.#isSending = false;
      redraw();
    }
  }

  /** @param {string} typed */
  #write(typed) {
    this.#onInput();
    this.typed = typed;
    this.refusal = null;
  }
}
