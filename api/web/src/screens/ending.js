// How a match ends, in any game.

/** @import { GameKind, MatchSummary, Verdict } from "#types" */
/** @import { LiveMatch } from "../api/live.js" */
/** @import { Child } from "../ui/dom.js" */
import { t } from "../i18n.js";
import { links } from "../links.js";
import { confirmFirst } from "../ui/dialog.js";
import { h, takeFocus } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { shareButton } from "./share.js";

const VERDICTS = /** @type {const} */ ({ won: "match.you_won", drawn: "match.draw", lost: "match.you_lost" });

/** @param {Verdict | undefined} verdict None for someone who only watched. */
export const verdictTitle = (verdict) => t(verdict ? VERDICTS[verdict] : "status.finished");

/** @param {Pick<LiveMatch<GameKind>, "leave">} live */
export const leaveButton = (live) =>
  stopButton(t("action.leave"), t("match.leave_confirm"), () => live.leave());

/** @param {string} verb @param {string} consequence @param {() => Promise<unknown>} stop */
export const stopButton = (verb, consequence, stop) =>
  h("button.small", { onclick: () => confirmFirst(verb, consequence, stop) }, icon("flag"), verb);

/**
 * @param {MatchSummary} match
 * @param {{ title: string, isTriumph: boolean, again: () => unknown, againLabel?: string }} ending
 * @param {...Child} details
 */
export const endingCard = (
  match,
  { title, isTriumph, again, againLabel = t("action.play_again") },
  ...details
) =>
  h(
    "section.card.stack.ending",
    isTriumph && confetti(),
    h("h2", { tabindex: -1, onmount: takeFocus }, title),
    ...details,
    h(
      "div.row",
      match.your_seat !== null && h("button.primary", { onclick: again }, againLabel),
      h("a.button", { href: links.replay(match) }, icon("play"), t("replay.title")),
      shareButton(match),
    ),
  );

const confetti = () =>
  h(
    "div.confetti",
    // Stepping by the golden ratio scatters the pieces evenly, and the same way at every redraw.
    Array.from({ length: 28 }, (_, piece) =>
      h("i", { style: { "--across": (piece * 0.618) % 1, "--turn": piece } }),
    ),
  );
