/** @import { DuelMatch } from "#types" */
import { repeatMatch } from "../api/matches.js";
import { currentUser } from "../api/session.js";
import { number, seconds, t } from "../i18n.js";
import { links } from "../links.js";
import { endingCard, verdictTitle } from "../screens/ending.js";
import { myVerdict } from "../screens/match-list.js";
import { card, figures, heading, table } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { count, named, SKILL } from "./figures.js";
import { nameOf } from "./view.js";

const SHOWN = [...SKILL.slice(1), count("kills"), count("deaths"), count("potions")];

/** @param {DuelMatch} match */
export function result(match) {
  const { result, summary, scored, seed } = match.state;
  const verdict = myVerdict(match);
  return [
    heading(
      t("game.duel"),
      h("a.button.small", { href: links.game("duel") }, icon("sliders"), t("duel.setup")),
      currentUser() && h("a.button.small", { href: links.progress }, icon("chart"), t("duel.progress")),
    ),
    endingCard(
      match,
      { title: verdictTitle(verdict), isTriumph: verdict === "won", again: () => repeatMatch(match) },
      result && h("p", t(`duel.ending.${result.ending}`)),
      summary &&
        h("p.total", scored ? t("lingo.points", { count: summary.figures.points }) : t("duel.unscored")),
    ),
    summary &&
      h(
        "div.columns",
        card(
          t("duel.sheet"),
          figures(named(SHOWN, summary.figures)),
          seed != null && h("small.muted", `${t("duel.seed")}: ${seed}`),
        ),
        summary.kills.length > 0 && card(t("duel.figure.kills"), killsTable(match)),
      ),
  ];
}

/** @param {DuelMatch} match */
function killsTable(match) {
  const { summary, fighters, rules } = match.state;
  const rows = (summary?.kills ?? []).map(({ target, ticks, actions, points }) => {
    const fallen = fighters[target];
    return [fallen && nameOf(match, fallen), seconds(ticks * rules.tick_ms), actions, h("b", number(points))];
  });
  return table(
    t("duel.figure.kills"),
    [t("duel.enemies"), t("duel.figure.time"), t("duel.figure.actions"), t("duel.figure.points")],
    rows,
  );
}
