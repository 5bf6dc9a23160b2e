/** @import { GameKind, MatchSummary } from "#types" */
/** @import { Screen } from "../router.js" */
import { challenges, isInvited } from "../api/challenges.js";
import { guestMatches } from "../api/guests.js";
import { call, currentUser } from "../api/session.js";
import { t } from "../i18n.js";
import { GAMES } from "../links.js";
import { card, heading, segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { paged } from "../ui/pages.js";
import { challengesCard } from "./challenges.js";
import { matchList } from "./match-list.js";
import { signInPrompt } from "./sign-in.js";

/** @type {Screen} */
export async function myMatches() {
  const player = currentUser();
  /** @param {GameKind | undefined} game */
  const load = async (game) => ({
    game,
    own: player
      ? await paged((cursor) => call("GET /v1/matches", { query: { player, game, cursor, limit: 20 } }))
      : null,
    guests: guestMatches().filter((match) => !game || match.game === game),
  });
  let shown = await load(undefined);

  const filter = () =>
    segmented({
      label: t("match.game"),
      options: [undefined, ...GAMES],
      name: (game) => (game ? t(`game.${game}`) : t("match.all")),
      value: shown.game,
      pick: async (game) => (shown = await load(game)),
    });

  return () => {
    const { own, guests } = shown;
    return [
      heading(t("match.mine"), filter()),
      challenges().length > 0 && challengesCard(),
      h("section.card.stack", own ? [listOrNone(own.items.filter(isAccepted)), own.more()] : signInPrompt()),
      (guests.length > 0 || !own) &&
        card(t("match.here"), h("p.muted", t("match.on_this_device")), listOrNone(guests)),
    ];
  };
}

/** @param {MatchSummary} match */
const isAccepted = (match) => !isInvited(match);

/** @param {MatchSummary[]} matches */
const listOrNone = (matches) => (matches.length > 0 ? matchList(matches) : h("p", t("match.none")));
