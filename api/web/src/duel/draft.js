// A duel's set-up while it is being filled in. It keeps both modes, so that switching loses nothing.

/** @import { DuelArrival, DuelBotSetup, DuelClock, DuelDifficulty, DuelInfo, DuelSeatSetup, DuelSetup } from "#types" */

/** @typedef {{ holder: "bot" | "anyone" | "player", player: string, bot: DuelBotSetup }} Seat */

export class Draft {
  /** 0 for a series. */
  teamSize = 0;
  /** @type {DuelDifficulty} */
  difficulty = "normal";
  /** @type {DuelArrival} */
  arrival = "one_by_one";
  /** @type {DuelClock} */
  clock = "live";
  /** @type {number | undefined} */
  hp;
  /** @type {number | undefined} */
  seed;

  /** @param {DuelInfo} info */
  constructor({ kinds, max_team }) {
    /** @type {DuelBotSetup[]} */
    this.enemies = kinds.map((kind) => ({ kind }));
    /** @param {number} length @returns {Seat[]} */
    const seats = (length) =>
      Array.from({ length }, (_, at) => ({ holder: "bot", player: "", bot: { kind: kinds[at] } }));
    this.allSeats = { allies: seats(max_team - 1), opponents: seats(max_team) };
  }

  get allies() {
    return this.allSeats.allies.slice(0, this.teamSize - 1);
  }

  get opponents() {
    return this.allSeats.opponents.slice(0, this.teamSize);
  }

  /** @returns {DuelSetup} */
  toSetup() {
    const { teamSize, difficulty, clock, hp, seed, enemies, arrival } = this;
    const sides = teamSize
      ? { allies: this.allies.map(seatSetup), opponents: this.opponents.map(seatSetup) }
      : { enemies, arrival };
    return { difficulty, clock, hp, seed, ...sides };
  }
}

/** @param {Seat} seat @returns {DuelSeatSetup} */
const seatSetup = ({ holder, player, bot }) =>
  ({ bot: { bot }, player: { player: player.trim() }, anyone: {} })[holder];
