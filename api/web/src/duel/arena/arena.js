// The canvas. It is told of each tick, and draws the moments between them.

/** @import { DuelEvent, DuelFighter, DuelView, Tile } from "#types" */
/** @import { Effect } from "./effects.js" */
/** @import { Pen } from "./paint.js" */
import { prefersStillness } from "../../timing.js";
import { isFriend, isSameTile, myFighter } from "../view.js";
import { effectsOf } from "./effects.js";
import { drawCourt, drawCursor, drawFront, drawRange, drawWindUp } from "./ground.js";
import { COLOURS, label } from "./paint.js";
import { Sprite } from "./sprite.js";

/** Around the tiles, so that the hat of a fighter by the wall fits. */
const MARGIN = 0.5;
const SHAKE_MS = 200;

export class Arena {
  canvas = document.createElement("canvas");
  /** The tile under the pointer. @type {Tile | null} */
  cursor = null;

  #pen = /** @type {Pen} */ (this.canvas.getContext("2d", { alpha: false }));
  /** @type {DuelView | null} */
  #view = null;
  /** By fighter id. @type {Sprite[]} */
  #sprites = [];
  /** @type {(Effect & { age: number })[]} */
  #effects = [];
  #sinceTick = 0;
  #shake = 0;
  #nameOf;

  /** @param {(fighter: DuelFighter) => string} nameOf */
  constructor(nameOf) {
    this.#nameOf = nameOf;
  }

  /**
   * Shows a view that follows from the last one.
   * @param {DuelView} view
   * @param {DuelEvent[]} events
   */
  show(view, events = []) {
    if (view.tick !== this.#view?.tick) this.#sinceTick = 0;
    this.#view = { ...view };
    this.#sprites = view.fighters.map((fighter) => this.#sprites[fighter.id] ?? new Sprite(fighter));
    for (const fighter of view.fighters) this.#sprites[fighter.id]?.update(fighter, view.tick);
    for (const event of events) this.#react(event, view);
  }

  /**
   * Shows a view with no movement towards it.
   * @param {DuelView} view
   */
  jumpTo(view) {
    this.#sprites = [];
    this.#effects = [];
    this.show(view);
  }

  /** @param {PointerEvent} event */
  pointAt({ clientX, clientY }) {
    if (!this.#view) return;
    const { width, height } = this.#view.rules;
    const box = this.canvas.getBoundingClientRect();
    /** @param {number} pixels @param {number} tiles */
    const along = (pixels, tiles) =>
      Math.min(Math.max(Math.floor((pixels * (width + 2 * MARGIN)) / box.width - MARGIN), 0), tiles - 1);
    this.cursor = { x: along(clientX - box.left, width), y: along(clientY - box.top, height) };
  }

  /**
   * The tick that the player sees at a tile. An enemy that is gliding off it is still drawn there,
   * though the latest tick has it gone, and a good shot must not miss for that.
   * @param {Tile} tile
   */
  tickSeenAt(tile) {
    const view = this.#view;
    const foes = this.#sprites.filter(({ fighter }) => view && fighter.hp > 0 && !isFriend(view, fighter));
    if (foes.some(({ fighter }) => isSameTile(fighter, tile))) return view?.tick;
    return foes.find(({ leaving }) => leaving && isSameTile(leaving, tile))?.leaving?.tick ?? view?.tick;
  }

  /**
   * Lets time pass, and draws.
   * @param {number} ms
   */
  advance(ms) {
    const view = this.#view;
    if (!view || !this.canvas.isConnected) return;
    this.#sinceTick += ms;
    this.#shake = Math.max(this.#shake - ms, 0);
    for (const sprite of this.#sprites) sprite.advance(ms, view.rules.intervals.move * view.rules.tick_ms);
    for (const effect of this.#effects) effect.age += ms;
    this.#effects = this.#effects.filter((effect) => effect.age < effect.ms);
    this.#fit(view);
    this.#draw(view);
  }

  /** @param {DuelEvent} event @param {DuelView} view */
  #react(event, view) {
    for (const effect of effectsOf(event, view)) if (effect) this.#effects.push({ ...effect, age: 0 });
    if ("attack" in event && event.attack === "blow") this.#sprites[event.fighter]?.lunge();
    if (event.type !== "hit") return;
    this.#sprites[event.target]?.flash();
    if (event.target === view.you && !prefersStillness()) this.#shake = SHAKE_MS;
  }

  /**
   * Gives the canvas the screen's own pixels, and makes one unit a tile.
   * @param {DuelView} view
   */
  #fit({ rules }) {
    const { canvas } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const scale = width / (rules.width + 2 * MARGIN);
    if (canvas.width !== width)
      Object.assign(canvas, { width, height: Math.round(scale * (rules.height + 2 * MARGIN)) });
    const jolt = 0.1 * (this.#shake / SHAKE_MS) * Math.sin(this.#shake / 12);
    this.#pen.setTransform(scale, 0, 0, scale, scale * (MARGIN + 0.5 + jolt), scale * (MARGIN + 0.5));
  }

  /** @param {DuelView} view */
  #draw(view) {
    const pen = this.#pen;
    const me = myFighter(view);
    const isFighting = me && me.hp > 0 && !view.result;
    const tick = view.tick + Math.min(this.#sinceTick / view.rules.tick_ms, 1);
    drawCourt(pen, view.rules);
    if (isFighting) {
      drawRange(pen, view, me);
      drawFront(pen, me);
    }
    for (const { fighter, at } of this.#sprites) {
      if (fighter.wind_up) drawWindUp(pen, at, fighter.wind_up, tick, !isFriend(view, fighter));
    }
    // The fallen lie under everyone, and whoever is lower on the screen is in front.
    const depth = (/** @type {Sprite} */ { fighter, at }) => (fighter.hp === 0 ? -1 : at.y);
    for (const sprite of this.#sprites.toSorted((a, b) => depth(a) - depth(b)))
      sprite.draw(pen, isFriend(view, sprite.fighter));
    for (const { fighter, at } of this.#sprites) {
      if (view.mode === "teams" && fighter.seat != null && fighter.hp > 0) {
        label(pen, this.#nameOf(fighter), at.x, at.y - 0.75, {
          fill: fighter === me ? COLOURS.spell : COLOURS.chalk,
          size: 0.42,
        });
      }
    }
    if (isFighting && this.cursor) drawCursor(pen, view, me, this.cursor);
    for (const effect of this.#effects) effect.draw(pen, effect.age / effect.ms);
  }
}
