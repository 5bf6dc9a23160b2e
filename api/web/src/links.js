// The client's own addresses. `router.js` reads them back.

/** @import { GameKind } from "#types" */
/** @typedef {{ game: GameKind, id: string }} MatchName */

/** @type {GameKind[]} */
export const GAMES = ["lingo", "race", "duel"];

export const links = {
  home: "#/",
  matches: "#/matches",
  account: "#/account",
  ranking: "#/ranking",
  progress: "#/progress",
  game: (/** @type {GameKind} */ game) => `#/${game}`,
  player: (/** @type {string} */ name) => `#/players/${encodeURIComponent(name)}`,
  match: (/** @type {MatchName} */ { game, id }) => `#/play/${game}/${id}`,
  replay: (/** @type {MatchName} */ { game, id }) => `#/replay/${game}/${id}`,
};

/** @param {string} link */
export const go = (link) => location.assign(link);
