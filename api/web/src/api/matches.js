// What can be done to a match of any game.

/** @import { CommandOf, GameKind, InfoOf, SetupOf } from "#types" */
/** @import { MatchName } from "../links.js" */
import { go, links } from "../links.js";
import { Stored } from "../storage.js";
import { forgetGuestMatch, guestToken, noteGuestMatch } from "./guests.js";
import { newKey, Problem, send } from "./http.js";
import { call } from "./session.js";

/** A match does not carry its set-up. @type {Stored<{ id: string, setup: SetupOf[GameKind] }>} */
const latest = new Stored("latest-setup");

/**
 * The part of a request that names a match, with its token if it is a guest's.
 * @param {string} id
 */
export const about = (id) => ({ path: { id }, token: guestToken(id) });

/**
 * A game's settings and limits.
 * @template {GameKind} G
 * @param {G} game
 */
export async function gameInfo(game) {
  const { items } = await send("GET /v1/games");
  return /** @type {InfoOf<G>} */ (items.find((entry) => entry.game === game));
}

/**
 * Creates a match and goes to it.
 * @template {GameKind} G
 * @param {G} game
 * @param {SetupOf[G]} setup
 */
export async function startMatch(game, setup) {
  const match = await call(`POST /v1/${/** @type {GameKind} */ (game)}/matches`, {
    body: setup,
    key: newKey(),
  });
  noteGuestMatch(match);
  latest.set({ id: match.id, setup });
  go(links.match(match));
}

/**
 * Starts a match like this one, or goes to the game's set-up if it was made elsewhere.
 * @param {MatchName} match
 */
export async function repeatMatch({ game, id }) {
  const known = latest.get();
  if (known?.id === id) await startMatch(game, known.setup);
  else go(links.game(game));
}

/**
 * Takes a seat and goes to it.
 * @param {MatchName} match
 */
export async function joinMatch({ game, id }) {
  go(links.match(await call(`POST /v1/${game}/matches/{id}/join`, { ...about(id), key: newKey() })));
}

/** @param {MatchName} match */
export async function readMatch({ game, id }) {
  try {
    return await call(`GET /v1/${game}/matches/{id}`, about(id));
  } catch (error) {
    // A guest has no sign-in to end: the server's data has been replaced.
    if (!(guestToken(id) && error instanceof Problem && error.status === 401)) throw error;
    forgetGuestMatch(id);
    throw new Problem("match_not_found", 404);
  }
}

/** @param {MatchName} match */
export const leaveMatch = ({ game, id }) =>
  call(`POST /v1/${game}/matches/{id}/leave`, { ...about(id), key: newKey() });

/** @param {MatchName} match @param {CommandOf[GameKind]} body */
export const sendCommand = ({ game, id }, body) =>
  call(`POST /v1/${game}/matches/{id}/commands`, { ...about(id), body, key: newKey() });
