/** @import { GameKind, MatchSummary } from "#types" */
import { challenges, isInvited, refreshChallenges } from "../api/challenges.js";
import { joinMatch, leaveMatch } from "../api/matches.js";
import { currentUser } from "../api/session.js";
import { t } from "../i18n.js";
import { card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dismissToast, toast } from "../ui/notices.js";
import { matchRow } from "./match-list.js";
import { signInPrompt } from "./sign-in.js";

/** @param {MatchSummary} match */
const headline = (match) =>
  t(isInvited(match) ? "lobby.challenges_you" : "lobby.challenges_anyone", { name: match.players[0] ?? "" });

/** @param {() => Promise<unknown>} answer */
const answering = (answer) => () => {
  dismissToast();
  return answer().finally(refreshChallenges);
};

/** @param {MatchSummary} match */
export const joinButton = (match) =>
  h(
    "button.small.primary",
    { onclick: answering(() => joinMatch(match)) },
    t(isInvited(match) ? "action.accept" : "action.join"),
  );

/** @param {MatchSummary} match */
const declineButton = (match) =>
  h("button.small", { onclick: answering(() => leaveMatch(match)) }, t("action.decline"));

/** @param {MatchSummary} match */
export const tellOfChallenge = (match) =>
  toast([h("span", `${t(`game.${match.game}`)}: ${headline(match)}`), joinButton(match)], 10_000);

/** @param {GameKind} [game] Without one, those of every game. */
export function challengesCard(game) {
  const rows = challenges()
    .filter((match) => !game || match.game === game)
    .map((match) =>
      matchRow(match, headline(match), isInvited(match) && declineButton(match), joinButton(match)),
    );
  const none = currentUser() ? h("p.muted", t("lobby.none")) : signInPrompt();
  return card(t("lobby.challenges"), rows.length > 0 ? h("ul.matches", rows) : none);
}
