// What lies under the fighters: the court, the player's reach and the enemies' wind-ups.

/** @import { DuelFighter, DuelRules, DuelView, DuelWindUp, Tile } from "#types" */
/** @import { Pen } from "./paint.js" */
import { isInRange, STEPS } from "../view.js";
import { between, COLOURS, circle, line, shape, square } from "./paint.js";

/** @param {DuelRules} rules @returns {Tile[]} */
const tilesOf = ({ width, height }) =>
  Array.from({ length: width * height }, (_, index) => ({ x: index % width, y: Math.floor(index / width) }));

/** @param {Pen} pen @param {Tile[]} tiles */
const traceTiles = (pen, tiles) => () => {
  for (const { x, y } of tiles) pen.rect(x - 0.5, y - 0.5, 1, 1);
};

/** @param {Pen} pen @param {DuelRules} rules */
export function drawCourt(pen, rules) {
  const { width, height } = rules;
  shape(pen, { fill: COLOURS.court }, () => pen.rect(-2, -2, width + 4, height + 4));
  shape(
    pen,
    { fill: COLOURS.alternate },
    traceTiles(
      pen,
      tilesOf(rules).filter(({ x, y }) => (x + y) % 2 === 0),
    ),
  );

  const chalk = { stroke: COLOURS.chalk, alpha: 0.16, width: 0.08 };
  const [midX, midY] = [(width - 1) / 2, (height - 1) / 2];
  shape(pen, { ...chalk, alpha: 0.5 }, () => pen.roundRect(-0.5, -0.5, width, height, 0.15));
  line(pen, chalk, [midX, -0.5], [midX, height - 0.5]);
  circle(pen, chalk, midX, midY, 2.5);
  shape(pen, chalk, () => pen.arc(-0.5, midY, 4, -Math.PI / 2, Math.PI / 2));
  shape(pen, chalk, () => pen.arc(width - 0.5, midY, 4, Math.PI / 2, -Math.PI / 2));
}

/**
 * The tiles that a spell would reach, with a line around them.
 * @param {Pen} pen
 * @param {DuelView} view
 * @param {DuelFighter} me
 */
export function drawRange(pen, view, me) {
  const reached = tilesOf(view.rules).filter((tile) => isInRange(view, me, tile));
  shape(
    pen,
    { fill: me.charged ? COLOURS.spell : COLOURS.chalk, alpha: me.charged ? 0.15 : 0.06 },
    traceTiles(pen, reached),
  );
  shape(
    pen,
    { stroke: me.charged ? COLOURS.spell : COLOURS.chalk, alpha: me.charged ? 0.7 : 0.2, width: 0.05 },
    () => {
      for (const tile of reached)
        for (const { x, y } of Object.values(STEPS)) {
          if (isInRange(view, me, { x: tile.x + x, y: tile.y + y })) continue;
          pen.moveTo(tile.x + (x - y) / 2, tile.y + (y - x) / 2);
          pen.lineTo(tile.x + (x + y) / 2, tile.y + (y + x) / 2);
        }
    },
  );
}

/**
 * The tile that a hit would strike.
 * @param {Pen} pen
 * @param {DuelFighter} me
 */
export function drawFront(pen, me) {
  const { x, y } = STEPS[me.facing];
  square(
    pen,
    { stroke: COLOURS.friend, alpha: 0.55, width: 0.05, dash: [0.12, 0.14] },
    me.x + x,
    me.y + y,
    0.82,
  );
}

/**
 * The tile fills as the spell nears.
 * @param {Pen} pen
 * @param {Tile} caster
 * @param {DuelWindUp} windUp
 * @param {number} tick
 * @param {boolean} isThreat
 */
export function drawWindUp(pen, caster, { x, y, began, lands }, tick, isThreat) {
  const share = (tick - began) / (lands - began);
  const colour = isThreat ? COLOURS.danger : COLOURS.friend;
  line(
    pen,
    { stroke: COLOURS.hex, alpha: 0.6, dash: [0.05, 0.25], width: 0.08 },
    [caster.x, caster.y],
    [x, y],
  );
  square(pen, { fill: colour, alpha: 0.5 }, x, y, 1.1);
  square(pen, { fill: colour }, x, y, between(0.1, 1.1, share));
  square(pen, { stroke: COLOURS.chalk }, x, y, 1.1);
  circle(pen, { stroke: colour, width: 0.13 }, x, y, between(1.7, 0.65, share));
}

/** @param {Pen} pen @param {DuelView} view @param {DuelFighter} me @param {Tile} cursor */
export function drawCursor(pen, view, me, cursor) {
  const isReached = isInRange(view, me, cursor);
  const isArmed = me.charged && isReached;
  const style = { stroke: isArmed ? COLOURS.spell : COLOURS.chalk, alpha: isArmed ? 1 : 0.5, width: 0.09 };
  for (const dx of [-0.52, 0.52]) {
    for (const dy of [-0.52, 0.52]) {
      const [x, y] = [cursor.x + dx, cursor.y + dy];
      if (isReached) line(pen, style, [x - dx / 2, y], [x, y], [x, y - dy / 2]);
      else line(pen, style, [cursor.x, cursor.y], [x - dx / 2, y - dy / 2]);
    }
  }
}
