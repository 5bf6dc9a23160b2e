// Opens the screen that the address names. Each screen's code loads when it is first needed.

/** @import { GameKind } from "#types" */
/** @import { View } from "./ui/dom.js" */
import { Problem } from "./api/http.js";
import { t } from "./i18n.js";
import { failure } from "./screens/failure.js";
import { closeDialog } from "./ui/dialog.js";
import { h, redraw } from "./ui/dom.js";

/**
 * What the address says, and a signal that aborts when the player goes elsewhere.
 * @typedef {{ game: GameKind, id: string, signal: AbortSignal }} Visit
 */
/** @typedef {(visit: Visit) => Promise<View>} Screen */

const GAME = "(?<game>lingo|race|duel)";
const ID = "(?<id>[^/]+)";

/** @type {Record<string, () => Promise<Screen>>} */
const ROUTES = {
  "": async () => (await import("./screens/home.js")).home,
  matches: async () => (await import("./screens/my-matches.js")).myMatches,
  account: async () => (await import("./screens/account.js")).account,
  lingo: async () => (await import("./lingo/setup.js")).setUp,
  race: async () => (await import("./race/setup.js")).setUp,
  duel: async () => (await import("./duel/setup.js")).setUp,
  ranking: async () => (await import("./lingo/ranking.js")).ranking,
  progress: async () => (await import("./duel/progress.js")).progress,
  [`players/${ID}`]: async () => (await import("./lingo/profile.js")).profile,
  [`play/${GAME}/${ID}`]: async () => (await import("./screens/match.js")).match,
  [`replay/${GAME}/${ID}`]: async () => (await import("./screens/replay.js")).ownReplay,
  [`shared/${GAME}/${ID}`]: async () => (await import("./screens/replay.js")).sharedReplay,
};

const loading = () => h("p.loading", t("app.loading"));

let leaving = new AbortController();
/** @type {{ view: View, key: object, game?: GameKind | undefined }} */
export let current = { view: loading, key: {} };

export async function openCurrentScreen() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  closeDialog();
  current = { view: loading, key: {} };
  redraw();

  const screen = await load(signal).catch((error) => {
    if (!(error instanceof Problem)) reportError(error);
    return { view: () => failure(error) };
  });
  if (signal.aborted) return;
  current = { ...screen, key: signal };
  scrollTo(0, 0);
  redraw();
}

/** @param {AbortSignal} signal */
async function load(signal) {
  const path = location.hash.replace(/^#\/?/, "");
  for (const [pattern, loadScreen] of Object.entries(ROUTES)) {
    const found = path.match(`^${pattern}$`);
    if (!found) continue;
    const game = /** @type {GameKind} */ (found.groups?.game ?? path);
    const screen = await loadScreen();
    return { game, view: await screen({ game, id: decodeURIComponent(found.groups?.id ?? ""), signal }) };
  }
  throw new Problem("route_not_found", 404);
}
