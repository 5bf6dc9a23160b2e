// The matches that belong to no account. Only this browser has their tokens.

/** @import { Match, MatchSummary } from "#types" */
import { Stored } from "../storage.js";
import { serverNow } from "./http.js";

const MOST_KEPT = 30;
/** The server forgets an idle one after this long, unless it is shared. */
const KEPT_MS = 7 * 24 * 3600 * 1000;

/** @type {Stored<(MatchSummary & { guest_token: string })[]>} */
const stored = new Stored("guest-matches");

/** The latest to be played comes first. */
export const guestMatches = () =>
  (stored.get() ?? []).filter(
    (match) => match.shared || serverNow() - Date.parse(match.updated_at) < KEPT_MS,
  );

/** @param {string} id */
export const guestToken = (id) => guestMatches().find((match) => match.id === id)?.guest_token;

/**
 * Keeps the list up to date with a match, if it is a guest's.
 * @param {Match} match
 */
export function noteGuestMatch({ state: _, ...summary }) {
  const guest_token = summary.guest_token ?? guestToken(summary.id);
  if (!guest_token) return;
  const others = guestMatches().filter((match) => match.id !== summary.id);
  stored.set([{ ...summary, guest_token }, ...others].slice(0, MOST_KEPT));
}

/** @param {string} id */
export const forgetGuestMatch = (id) => stored.set(guestMatches().filter((match) => match.id !== id));
