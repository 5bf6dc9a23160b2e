// Reading the duel's view, and keeping it up to date.

/** @import { DuelFighter, DuelFrame, DuelView, MatchSummary, Tile } from "#types" */
import { t } from "../i18n.js";
import { seatNames } from "../screens/match-list.js";

export const STEPS = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

/**
 * A frame holds only what changed.
 * @param {DuelView} view
 * @param {DuelFrame} frame
 */
export function applyFrame(view, { fighters = [], events: _, ...changed }) {
  for (const fighter of fighters) view.fighters[fighter.id] = fighter;
  Object.assign(view, changed);
}

/** @param {DuelView} view */
export const myFighter = ({ fighters, you }) => (you == null ? undefined : fighters[you]);

/**
 * Whether a fighter is on the side that the view is seen from.
 * @param {DuelView} view
 * @param {DuelFighter} fighter
 */
export const isFriend = (view, fighter) => fighter.team === (myFighter(view)?.team ?? 0);

/** @param {Tile} a @param {Tile} b */
export const isSameTile = (a, b) => a.x === b.x && a.y === b.y;

/** @param {DuelView} view @param {Tile} from @param {Tile} to */
export const isInRange = ({ rules }, from, to) =>
  (to.x - from.x) ** 2 + (to.y - from.y) ** 2 <= rules.range ** 2;

/** @param {MatchSummary} match @param {DuelFighter} fighter */
export const nameOf = (match, { seat, kind }) =>
  seat == null ? t(`duel.kind.${kind ?? "melee"}`) : (seatNames(match)[seat] ?? "?");
