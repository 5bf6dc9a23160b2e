// The matches that wait for players, kept up to date while someone is signed in and looking.

/** @import { MatchSummary } from "#types" */
import { sleep } from "../timing.js";
import { redraw } from "../ui/dom.js";
import { Problem } from "./http.js";
import { call, currentUser, onUserChange } from "./session.js";

const EVERY_MS = 3000;

/** @type {MatchSummary[]} */
let waiting = [];

/** @param {MatchSummary} match */
export const isInvited = ({ seats, your_seat }) => your_seat !== null && seats[your_seat] === "invited";

/** @param {MatchSummary} match */
export const canJoin = (match) =>
  isInvited(match) || (match.your_seat === null && match.seats.includes("open"));

export const invitations = () => waiting.filter(isInvited);

/** Those that the player could join: the ones made to them first. */
export const challenges = () => [
  ...invitations(),
  ...waiting.filter((match) => canJoin(match) && !isInvited(match)),
];

export async function refreshChallenges() {
  const user = currentUser();
  const page = user ? await call("GET /v1/matches", { query: { status: "waiting" } }) : { items: [] };
  if (user === currentUser()) waiting = page.items;
  redraw();
}

/** @param {(match: MatchSummary) => void} onInvitation Called once for each. */
export async function watchChallenges(onInvitation) {
  const told = new Set();
  async function look() {
    await refreshChallenges().catch((error) => {
      // Nobody asked for this request, and the next one may work.
      if (!(error instanceof Problem)) throw error;
    });
    for (const match of invitations().filter(({ id }) => !told.has(id))) {
      told.add(match.id);
      onInvitation(match);
    }
  }

  onUserChange(look);
  for (;;) {
    if (!document.hidden) await look();
    await sleep(EVERY_MS);
  }
}
