/** @import { Screen } from "../router.js" */
import { gameInfo, startMatch } from "../api/matches.js";
import { currentUser } from "../api/session.js";
import { span, t } from "../i18n.js";
import { links } from "../links.js";
import { challengesCard } from "../screens/challenges.js";
import { helpButton } from "../screens/help.js";
import { createPlayerFields } from "../screens/player-field.js";
import { signInPrompt } from "../screens/sign-in.js";
import { card, heading, menu } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { createForm } from "../ui/form.js";
import { icon } from "../ui/icons.js";

const ROUND_CLOCKS = [30, 60, 300, 3600];

/** @type {Screen} */
export async function setUp() {
  const info = await gameInfo("lingo");
  const clocks = [
    info.min_clock_seconds,
    ...ROUND_CLOCKS,
    info.default_clock_seconds,
    info.max_clock_seconds,
  ];
  let clock = info.default_clock_seconds;
  const players = createPlayerFields();
  const form = createForm((value) =>
    startMatch("lingo", { mode: "versus", opponent: value("opponent").trim() || null, clock_seconds: clock }),
  );

  const challengeForm = () =>
    form(
      t("lingo.challenge"),
      players.field(t("lingo.opponent"), { name: "opponent", placeholder: t("duel.seat.anyone") }),
      players.suggestions(),
      menu({
        label: t("lingo.clock"),
        options: clocks,
        name: span,
        value: clock,
        pick: (picked) => (clock = picked),
      }),
    );

  return () => [
    heading(
      t("game.lingo"),
      helpButton("lingo"),
      h("a.button.small", { href: links.ranking }, icon("trophy"), t("ranking.title")),
    ),
    h(
      "div.columns",
      card(t("lingo.versus"), currentUser() ? challengeForm() : signInPrompt()),
      h(
        "div.stack",
        currentUser() && challengesCard("lingo"),
        card(
          t("lingo.training"),
          h("p", t("lingo.training.blurb")),
          h(
            "button.primary",
            { onclick: () => startMatch("lingo", { mode: "training" }) },
            icon("play"),
            t("action.play"),
          ),
        ),
      ),
    ),
  ];
}
