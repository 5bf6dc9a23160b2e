/** @import { LingoReplayFrame, MatchSummary } from "#types" */
/** @import { Stage } from "../screens/playback.js" */
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { board, describeResult } from "./board.js";
import { scoreboard, wordList, wordTitle } from "./scores.js";

/**
 * The step that closes a word also deals the next, and it is the closed one that matters.
 * @param {LingoReplayFrame} frame
 */
const wordOf = ({ state, events }) =>
  events.some(({ type }) => type === "word_closed")
    ? state.words.findLast(({ result }) => result)
    : state.words.at(-1);

/** @param {MatchSummary} match @returns {Stage<LingoReplayFrame>} */
export const createStage = (match) => ({
  enter: (frame) => (wordOf(frame)?.result ? 2400 : 1300),
  view(frame) {
    const [view, word] = [frame.state, wordOf(frame)];
    if (!word) return h("p.loading", t("lobby.waiting"));
    const prompt =
      describeResult(word) || (view.mode === "versus" && t("lingo.their_turn", { name: word.player }));
    return h(
      "div.lingo",
      h("div.standing", scoreboard(match, view, word), h("p.progress", wordTitle(view, word))),
      h("div.lingo-play", board(view, word), h("p.prompt", { "data-result": word.result }, prompt)),
      wordList(view),
    );
  },
});
