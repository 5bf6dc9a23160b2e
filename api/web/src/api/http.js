// One request to the server, typed by the OpenAPI document.

/** @import { Line, ReplyTo, RequestTo } from "#types" */
import { backOff, sleep } from "../timing.js";

const MOST_RETRIES = 5;
const TIMEOUT_MS = 15_000;

/** The server said no, or could not be reached. */
export class Problem extends Error {
  /** @param {string} code @param {number} [status] None if no reply came. */
  constructor(code, status) {
    super(code);
    this.code = code;
    this.status = status;
  }

  /** Whether the same request may work in a moment. */
  get isPassing() {
    return this.status === undefined || this.status === 429 || this.status > 500;
  }
}

let clockError = 0;

/** The time by the server's clock, as a classroom computer's own may be far out. */
export const serverNow = () => Date.now() + clockError;

/**
 * Reads, and changes that have a `key`, are sent again when the connection drops.
 * @template {Line} L
 * @param {L} line A method and a path, as the document gives them.
 * @param {RequestTo<L>} [request]
 * @returns {Promise<ReplyTo<L>>}
 */
export async function send(line, request = {}) {
  const isRepeatable = line.startsWith("GET") || request.key !== undefined;
  for (let failures = 0; ; failures++) {
    try {
      return await sendOnce(line, request);
    } catch (error) {
      if (!(isRepeatable && error instanceof Problem && error.isPassing && failures < MOST_RETRIES))
        throw error;
      await sleep(backOff(failures));
    }
  }
}

/**
 * @param {string} line
 * @param {Omit<RequestTo<Line>, "body" | "query"> & { body?: unknown, query?: object }} request
 */
async function sendOnce(line, { path = {}, query = {}, body, token, key }) {
  const [method = "", template = ""] = line.split(" ");
  const url = address(template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(path[name] ?? "")));
  for (const [name, value] of Object.entries(query)) if (value != null) url.searchParams.set(name, value);
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);

  const options = { method, headers, body: body ? JSON.stringify(body) : null };
  const reply = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(unreachable);
  noteServerTime(reply);
  const content = reply.status === 204 ? null : await reply.json().catch(unreachable);
  if (!reply.ok) throw new Problem(content.code, reply.status);
  return content;
}

/**
 * A reply that is not JSON comes from a proxy whose server is down.
 * @returns {never}
 */
function unreachable() {
  throw new Problem("unreachable");
}

/**
 * `Date` is in whole seconds, so a clock that nearly agrees with it is the better one.
 * @param {Response} reply
 */
function noteServerTime(reply) {
  const error = Date.parse(reply.headers.get("Date") ?? "") + 500 - Date.now();
  clockError = Math.abs(error) > 2000 ? error : 0;
}

/**
 * Relative to the page, so that a proxy may serve Recreo under any path.
 * @param {string} path
 */
export const address = (path) => new URL(`.${path}`, location.href);

/** A version 4 UUID. `crypto.randomUUID` is missing over plain HTTP. */
export function newKey() {
  const random = (/** @type {number} */ below) => (crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % below;
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (digit) =>
    (digit === "x" ? random(16) : 8 + random(4)).toString(16),
  );
}
