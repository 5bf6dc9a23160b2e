// Who is signed in. All the tabs of a browser share one sign-in.

/** @import { Credentials, Line, PasswordChange, ReplyTo, RequestTo, Tokens } from "#types" */
import { Stored } from "../storage.js";
import { sleep } from "../timing.js";
import { claim, release } from "./claim.js";
import { Problem, send } from "./http.js";

/** @typedef {Tokens & { username: string }} Session */

/** @type {Stored<Session>} */
const stored = new Stored("session");
const changes = new EventTarget();
let knownUser = stored.get()?.username;

export const currentUser = () => knownUser;
export const accessToken = () => stored.get()?.access_token;

/** @param {() => void} listener */
export const onUserChange = (listener) => changes.addEventListener("change", listener);

function noticeUser() {
  if (knownUser === stored.get()?.username) return;
  knownUser = stored.get()?.username;
  changes.dispatchEvent(new Event("change"));
}
addEventListener("storage", noticeUser);

/** @param {Session | null} session */
function keep(session) {
  stored.set(session);
  noticeUser();
}

/** @param {Credentials} body */
export async function signIn(body) {
  const tokens = await send("POST /v1/auth/login", { body });
  const { username } = await send("GET /v1/me", { token: tokens.access_token });
  keep({ ...tokens, username });
}

/** @param {string} username @param {PasswordChange} body */
export async function changePassword(username, body) {
  keep({ ...(await call("PUT /v1/me/password", { body })), username });
}

export async function signOut() {
  const session = stored.get();
  keep(null);
  if (session) await send("POST /v1/auth/logout", { body: { refresh_token: session.refresh_token } });
}

/**
 * Sends a request as whoever is signed in, unless it brings a token of its own.
 * @template {Line} L
 * @param {L} line
 * @param {RequestTo<L>} [request]
 * @returns {Promise<ReplyTo<L>>}
 */
export async function call(line, request = {}) {
  const session = stored.get();
  if (request.token || !session) return send(line, request);
  try {
    return await send(line, { ...request, token: session.access_token });
  } catch (error) {
    if (!(error instanceof Problem) || error.status !== 401) throw error;
    await renew(session);
    return send(line, { ...request, token: accessToken() });
  }
}

/**
 * A refresh token that is used twice ends the sign-in, so one tab uses it and the rest wait.
 * @param {Session} old
 */
async function renew(old) {
  const { refresh_token } = old;
  const isCurrent = () => stored.get()?.refresh_token === refresh_token;
  while (isCurrent() && !(await claim(refresh_token))) await sleep(100);
  if (!isCurrent()) return;
  try {
    const tokens = await send("POST /v1/auth/refresh", { body: { refresh_token } });
    if (isCurrent()) keep({ ...old, ...tokens });
  } catch (error) {
    if (error instanceof Problem && error.status === 401 && isCurrent()) keep(null);
    await release();
    throw error;
  }
}
