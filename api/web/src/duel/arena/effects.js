// What each event looks like: short animations that draw themselves from 0 to 1.

/** @import { DuelEvent, DuelView, Tile } from "#types" */
/** @import { Pen } from "./paint.js" */
import { signed, t } from "../../i18n.js";
import { isFriend } from "../view.js";
import { between, COLOURS, circle, label, line } from "./paint.js";

/** @typedef {{ ms: number, draw: (pen: Pen, share: number) => void }} Effect */

/** @param {number} share */
const easeOut = (share) => 1 - (1 - share) ** 3;

/** @param {Tile} at @param {string} text @param {string} fill @returns {Effect} */
const words = ({ x, y }, text, fill, size = 0.55, ms = 800) => ({
  ms,
  // Along the top wall there is no room above.
  draw: (pen, share) =>
    label(pen, text, x, y + (y < 2 ? 1 : -1) * (0.7 + easeOut(share) * size * 1.4), {
      fill,
      size,
      alpha: 3 * (1 - share),
    }),
});

/** @param {Tile} at @param {string} stroke @param {number} radius @returns {Effect} */
const ripple = ({ x, y }, stroke, radius) => ({
  ms: 350,
  draw: (pen, share) => circle(pen, { stroke, width: 0.12, alpha: 1 - share }, x, y, radius * easeOut(share)),
});

/** @param {Tile} at @param {string} fill @param {number} count @param {number} radius @returns {Effect} */
function burst({ x, y }, fill, count, radius) {
  const bits = Array.from({ length: count }, () => ({
    angle: Math.random() * 2 * Math.PI,
    reach: radius * (0.5 + Math.random() / 2),
  }));
  return {
    ms: 300 + 200 * radius,
    draw(pen, share) {
      for (const { angle, reach } of bits) {
        const distance = reach * easeOut(share);
        circle(
          pen,
          { fill },
          x + distance * Math.cos(angle),
          y + distance * Math.sin(angle),
          0.14 * (1 - share),
        );
      }
    },
  };
}

/** @param {Tile} from @param {Tile} to @param {string} stroke @returns {Effect} */
const bolt = (from, to, stroke) => ({
  ms: 220,
  draw(pen, share) {
    /** @type {[number, number]} */
    const tail = [between(from.x, to.x, share), between(from.y, to.y, share)];
    line(pen, { stroke, width: 0.3 * (1 - share) + 0.05 }, tail, [to.x, to.y]);
    line(pen, { stroke: COLOURS.chalk, width: 0.08, alpha: 1 - share }, tail, [to.x, to.y]);
  },
});

/** @param {DuelEvent} event @param {DuelView} view @returns {(Effect | false)[]} */
export function effectsOf(event, view) {
  const actor = "fighter" in event ? view.fighters[event.fighter] : undefined;
  if (!actor) return [];
  const isMe = actor.id === view.you;
  const magic = isFriend(view, actor) ? COLOURS.spell : COLOURS.hex;
  switch (event.type) {
    case "hit": {
      const colour = isFriend(view, actor) ? COLOURS.chalk : COLOURS.foe;
      const target = view.fighters[event.target] ?? event;
      const isSpell = event.attack === "spell";
      return [
        isSpell && bolt(actor, target, magic),
        burst(target, isSpell ? magic : colour, 9, 1),
        words(target, signed(-event.damage), colour),
      ];
    }
    case "missed":
      return [
        event.attack === "spell" && bolt(actor, event, magic),
        ripple(event, COLOURS.chalk, 0.55),
        isMe && words(event, t(`duel.miss.${event.reason}`), COLOURS.chalk, 0.45),
      ];
    case "healed":
      return [ripple(actor, COLOURS.heal, 0.9), words(actor, signed(event.amount), COLOURS.heal)];
    case "charged":
      return [ripple(actor, magic, 0.9)];
    case "refused":
      return [isMe && words(actor, t(`duel.refused.${event.reason}`), COLOURS.chalk, 0.4, 500)];
    case "died":
      return [
        burst(actor, isFriend(view, actor) ? COLOURS.friend : COLOURS.foe, 26, 2.2),
        ripple(actor, COLOURS.chalk, 2),
      ];
    case "scored":
      return [
        words(view.fighters[event.kill.target] ?? actor, signed(event.kill.points), COLOURS.spell, 1, 1500),
      ];
    case "penalised":
      return [words(actor, signed(-Math.abs(event.points)), COLOURS.foe, 1, 1500)];
    case "entered":
    case "revived":
      return [ripple(actor, COLOURS.chalk, 2.5)];
    default:
      return [];
  }
}
