/** @import { MatchSummary } from "#types" */
/** @import { Child } from "../ui/dom.js" */
import { dateAndTime, list, t } from "../i18n.js";
import { links } from "../links.js";
import { h } from "../ui/dom.js";

/** @param {MatchSummary} match */
export const myVerdict = ({ results, your_seat }) => (your_seat === null ? undefined : results[your_seat]);

/**
 * The name in each seat; none in an open one.
 * @param {MatchSummary} match
 */
export function seatNames({ seats, players }) {
  const names = players.values();
  return seats.map((seat) =>
    seat === "open" ? undefined : seat === "guest" ? t("account.guest") : names.next().value,
  );
}

/** @param {MatchSummary} match @param {string} title @param {...Child} actions */
export const matchRow = (match, title, ...actions) =>
  h(
    "li",
    { key: match.id, "data-game": match.game },
    h("span.chip", t(`game.${match.game}`)),
    h("div.grows", h("strong", title), h("small.muted", dateAndTime(match.created_at))),
    h("div.row", ...actions),
  );

/** @param {MatchSummary[]} matches */
export const matchList = (matches) =>
  h(
    "ul.matches",
    matches.map((match) => {
      const verdict = myVerdict(match);
      return matchRow(
        match,
        company(match),
        h(
          "span.status",
          { "data-verdict": verdict },
          verdict ? t(`verdict.${verdict}`) : t(`status.${match.status}`),
        ),
        match.status === "finished"
          ? h("a.button.small", { href: links.replay(match) }, t("replay.title"))
          : match.status !== "cancelled" &&
              h("a.button.small.primary", { href: links.match(match) }, t("action.resume")),
      );
    }),
  );

/** @param {MatchSummary} match */
function company(match) {
  if (match.seats.length === 1) return t("match.solo");
  const names = seatNames(match).map((name) => name ?? t("duel.seat.anyone").toLowerCase());
  return t("match.with", { names: list(names.filter((_, seat) => seat !== match.your_seat)) });
}
