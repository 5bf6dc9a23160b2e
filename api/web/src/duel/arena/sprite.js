// One fighter on the screen. The server moves it a tile at a time, and it glides after.

/** @import { DuelFighter, Tile } from "#types" */
/** @import { Pen } from "./paint.js" */
import { isSameTile, STEPS } from "../view.js";
import { between, COLOURS, circle, line, shape, square } from "./paint.js";

const FLASH_MS = 140;
const LUNGE_MS = 160;
const OUTLINE = { stroke: COLOURS.ink, width: 0.07 };

export class Sprite {
  /**
   * The tile that it is leaving, and the last tick on which it stood there.
   * @type {(Tile & { tick: number }) | null}
   */
  leaving = null;
  #from;
  #glide = 1;
  #flash = 0;
  #lunge = 0;
  #age = 0;

  /** @param {DuelFighter} fighter */
  constructor(fighter) {
    this.fighter = fighter;
    this.#from = { x: fighter.x, y: fighter.y };
  }

  /**
   * Where it is drawn.
   * @returns {Tile}
   */
  get at() {
    const [from, to] = [this.#from, this.fighter];
    return { x: between(from.x, to.x, this.#glide), y: between(from.y, to.y, this.#glide) };
  }

  /** @param {DuelFighter} fighter @param {number} tick */
  update(fighter, tick) {
    if (!isSameTile(fighter, this.fighter)) {
      this.leaving = { x: this.fighter.x, y: this.fighter.y, tick: tick - 1 };
      this.#from = this.at;
      this.#glide = 0;
    }
    this.fighter = fighter;
  }

  flash() {
    this.#flash = FLASH_MS;
  }

  lunge() {
    this.#lunge = LUNGE_MS;
  }

  /** @param {number} ms @param {number} stepMs */
  advance(ms, stepMs) {
    this.#age += ms;
    this.#glide = Math.min(this.#glide + ms / stepMs, 1);
    if (this.#glide === 1) this.leaving = null;
    this.#flash = Math.max(this.#flash - ms, 0);
    this.#lunge = Math.max(this.#lunge - ms, 0);
  }

  /**
   * Friends are round and foes are square, so that colour is not all that tells them apart.
   * @param {Pen} pen
   * @param {boolean} isFriend
   */
  draw(pen, isFriend) {
    const { hp, max_hp, facing, kind, charged, wind_up } = this.fighter;
    const { x, y } = this.at;
    const colour = isFriend ? COLOURS.friend : COLOURS.foe;
    if (hp === 0) return drawFallen(pen, x, y, colour);

    const step = STEPS[facing];
    const thrust = 0.35 * Math.sin((Math.PI * this.#lunge) / LUNGE_MS);
    const hop = 0.09 * Math.sin(Math.PI * this.#glide);
    pen.save();
    pen.translate(x + step.x * thrust, y + step.y * thrust);
    shape(pen, { fill: COLOURS.ink, alpha: 0.35 }, () => pen.ellipse(0, 0.4, 0.38, 0.13, 0, 0, 2 * Math.PI));
    pen.translate(0, -hop);
    if (kind === "melee" || kind === "hybrid") drawHorns(pen);
    const fill = this.#flash > 0 ? COLOURS.chalk : colour;
    line(pen, { fill, ...OUTLINE }, ...nose(step));
    if (isFriend) circle(pen, { fill, ...OUTLINE }, 0, 0, 0.42);
    else square(pen, { fill, ...OUTLINE }, 0, 0, 0.78);
    drawEyes(pen, step);
    if (kind === "mage" || kind === "hybrid") drawHat(pen);
    if (charged || wind_up) drawSparks(pen, charged ? COLOURS.spell : COLOURS.hex, this.#age);
    drawHealth(pen, hp / max_hp, isFriend ? COLOURS.heal : colour);
    pen.restore();
  }
}

/**
 * A point that sticks out the way a fighter faces.
 * @param {Tile} step
 * @returns {[number, number][]}
 */
const nose = ({ x, y }) => [
  [0.3 * x - 0.2 * y, 0.3 * y - 0.2 * x],
  [0.6 * x, 0.6 * y],
  [0.3 * x + 0.2 * y, 0.3 * y + 0.2 * x],
];

/** @param {Pen} pen @param {Tile} step */
function drawEyes(pen, step) {
  for (const side of [-0.15, 0.15]) {
    const [x, y] = [side + 0.09 * step.x, 0.02 + 0.1 * step.y];
    circle(pen, { fill: COLOURS.chalk }, x, y, 0.13);
    circle(pen, { fill: COLOURS.ink }, x + 0.05 * step.x, y + 0.05 * step.y, 0.07);
  }
}

/** @param {Pen} pen */
function drawHorns(pen) {
  for (const side of [-1, 1]) {
    line(
      pen,
      { fill: COLOURS.chalk, ...OUTLINE },
      [0.36 * side, -0.15],
      [0.48 * side, -0.6],
      [0.08 * side, -0.34],
    );
  }
}

/** @param {Pen} pen */
const drawHat = (pen) =>
  line(pen, { fill: COLOURS.hex, ...OUTLINE }, [-0.36, -0.26], [0.06, -0.82], [0.36, -0.26], [-0.36, -0.26]);

/** @param {Pen} pen @param {string} fill @param {number} age */
function drawSparks(pen, fill, age) {
  for (const third of [0, 1, 2]) {
    const angle = age / 170 + (third * 2 * Math.PI) / 3;
    circle(
      pen,
      { fill, stroke: COLOURS.ink, width: 0.03 },
      0.6 * Math.cos(angle),
      0.6 * Math.sin(angle),
      0.1,
    );
  }
}

/** @param {Pen} pen @param {number} share @param {string} colour */
function drawHealth(pen, share, colour) {
  const y = 0.72;
  line(pen, { stroke: COLOURS.ink, width: 0.19 }, [-0.4, y], [0.4, y]);
  line(pen, { stroke: colour, width: 0.1 }, [-0.4, y], [between(-0.4, 0.4, share), y]);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {string} stroke */
function drawFallen(pen, x, y, stroke) {
  for (const side of [-0.22, 0.22])
    line(pen, { stroke, alpha: 0.5, width: 0.12 }, [x - side, y - 0.22], [x + side, y + 0.22]);
}
