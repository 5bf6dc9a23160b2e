// A match of any game: its lobby while it waits, and then the game's own screen.

/** @import { GameKind } from "#types" */
/** @import { Screen } from "../router.js" */
/** @import { View } from "../ui/dom.js" */
import { canJoin } from "../api/challenges.js";
import { LiveMatch } from "../api/live.js";
import { readMatch } from "../api/matches.js";
import { t } from "../i18n.js";
import { go, links } from "../links.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { joinButton } from "./challenges.js";
import { failure } from "./failure.js";
import { seatNames } from "./match-list.js";

const GAME_SCREENS = {
  lingo: () => import("../lingo/play.js"),
  race: () => import("../race/play.js"),
  duel: () => import("../duel/play.js"),
};

/** @type {Screen} */
export async function match({ game, id, signal }) {
  const [found, { play }] = await Promise.all([readMatch({ game, id }), GAME_SCREENS[game]()]);
  const live = new LiveMatch(found, signal);
  // The address gave the game of both the match and the screen.
  const view = await /** @type {(live: LiveMatch<GameKind>) => View | Promise<View>} */ (play)(live);

  return () => {
    if (live.refusal) return failure(live.refusal);
    const { status } = live.match;
    return [
      live.isReconnecting && h("p.reconnecting", { role: "alert" }, t("app.reconnecting")),
      status === "waiting" ? lobby(live) : status === "cancelled" ? cancelled(game) : h("div.stack", view()),
    ];
  };
}

/** @param {LiveMatch<GameKind>} live */
function lobby(live) {
  const { match } = live;
  const names = seatNames(match);
  async function leave() {
    await live.leave();
    go(links.game(match.game));
  }
  return h(
    "section.card.stack.notice",
    h("span.chip", t(`game.${match.game}`)),
    h("h1", t("lobby.waiting")),
    h(
      "ul.seats",
      { "aria-live": "polite" },
      match.seats.map((status, seat) => {
        const state = status === "open" || status === "invited" ? status : "taken";
        return h(
          "li",
          { "data-seat": state },
          icon("user"),
          h("strong.name", names[seat] ?? "?"),
          h("small", t(`lobby.seat.${state}`)),
        );
      }),
    ),
    h("p.muted", t("lobby.starts")),
    h(
      "div.row",
      canJoin(match) && joinButton(match),
      match.your_seat !== null &&
        h("button.small", { onclick: leave }, t(match.your_seat === 0 ? "action.cancel" : "action.leave")),
    ),
  );
}

/** @param {GameKind} game */
const cancelled = (game) =>
  h(
    "section.card.stack.notice",
    h("div", { role: "alert" }, h("h1", t("match.cancelled"))),
    h("a.button", { href: links.game(game) }, t("action.back")),
  );
