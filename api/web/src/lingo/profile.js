/** @import { LingoTally } from "#types" */
/** @import { Screen } from "../router.js" */
import { startMatch } from "../api/matches.js";
import { call, currentUser } from "../api/session.js";
import { number, t } from "../i18n.js";
import { links } from "../links.js";
import { card, figures, heading } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { TALLY } from "./ranking.js";

/** @param {LingoTally} tally */
const tallyFigures = (tally) => figures(TALLY.map((name) => [t(`tally.${name}`), number(tally[name])]));

/** @type {Screen} */
export async function profile({ id }) {
  const { username, lingo, rank } = await call("GET /v1/players/{username}", { path: { username: id } });
  const me = currentUser();
  const versus =
    me && me !== username && rank !== null
      ? await call("GET /v1/players/{username}/versus/{other}", { path: { username: me, other: username } })
      : null;
  const challenge = () => startMatch("lingo", { mode: "versus", opponent: username });

  return () => [
    heading(
      username,
      rank !== null &&
        h("a.button.small", { href: links.ranking }, icon("trophy"), `${t("ranking.rank")} ${rank}`),
    ),
    h(
      "div.columns",
      card(t("game.lingo"), tallyFigures(lingo)),
      versus &&
        card(
          t("profile.head_to_head", { name: username }),
          tallyFigures(versus.lingo),
          h("button.primary", { onclick: challenge }, t("lingo.challenge")),
        ),
    ),
  ];
}
