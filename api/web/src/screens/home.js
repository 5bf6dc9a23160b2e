/** @import { GameKind, MatchSummary, SetupOf } from "#types" */
/** @import { Screen } from "../router.js" */
import { challenges } from "../api/challenges.js";
import { guestMatches } from "../api/guests.js";
import { startMatch } from "../api/matches.js";
import { call, currentUser } from "../api/session.js";
import { t } from "../i18n.js";
import { tile } from "../lingo/tile.js";
import { GAMES, links } from "../links.js";
import { card } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { challengesCard } from "./challenges.js";
import { helpButton } from "./help.js";
import { matchList } from "./match-list.js";

const MOST_TO_RESUME = 4;

/** What one press of Play starts. @type {SetupOf} */
const FIRST_GAME = {
  lingo: { mode: "training" },
  race: { difficulty: "easy" },
  duel: { difficulty: "easy" },
};

/** @type {Screen} */
export async function home() {
  /** @type {MatchSummary[]} */
  let unfinished = guestMatches().filter(({ status }) => status === "playing");
  const player = currentUser();
  if (player) {
    call("GET /v1/matches", { query: { status: "playing", player, limit: MOST_TO_RESUME } }).then(
      ({ items }) => {
        unfinished = [...items, ...unfinished];
        redraw();
      },
    );
  }

  return () => [
    h("h1.tagline", t("app.tagline")),
    h("div.games", GAMES.map(gameCard)),
    h(
      "div.columns",
      challenges().length > 0 && challengesCard(),
      unfinished.length > 0 && card(t("match.in_play"), matchList(unfinished.slice(0, MOST_TO_RESUME))),
    ),
    h("div.hopscotch"),
  ];
}

/** @param {GameKind} game */
function gameCard(game) {
  const name = t(`game.${game}`);
  const play = () => startMatch(game, FIRST_GAME[game]);
  return h(
    "section.card.game",
    { "data-game": game },
    h(
      "div.art",
      { "aria-hidden": "true" },
      game === "lingo" ? lingoArt() : h("img", { src: `web/images/${game}.svg`, alt: "" }),
    ),
    h("div.spread", h("h2", name), helpButton(game)),
    h("p", t(`game.${game}.blurb`)),
    h(
      "div.row",
      h(
        "button.primary",
        { onclick: play, "aria-label": `${t("action.play")}: ${name}` },
        icon("play"),
        t("action.play"),
      ),
      h("a.button", { href: links.game(game) }, t(`game.${game}.more`)),
    ),
  );
}

const lingoArt = () =>
  h(
    "div.board",
    h(
      "div.tiles",
      /** @type {const} */ (["correct", "present", "absent", "present", "present"]).map((mark, at) =>
        tile("PISTA"[at], mark),
      ),
    ),
    h(
      "div.tiles",
      [..."PATIO"].map((letter) => tile(letter, "correct")),
    ),
  );
