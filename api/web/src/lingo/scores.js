// The running score, and what each word has earned.

/** @import { LingoView, LingoWord, MatchSummary } from "#types" */
import { number, signed, t } from "../i18n.js";
import { card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { points } from "./board.js";

/** @param {LingoView} view @param {LingoWord} word */
export function wordTitle({ words_each, scores }, word) {
  const number = Math.ceil(word.number / scores.length);
  return words_each ? t("lingo.word_of", { number, total: words_each }) : t("lingo.word", { number });
}

/** @param {MatchSummary} match @param {LingoView} view @param {LingoWord} shown */
export const scoreboard = ({ players }, view, shown) =>
  h(
    "dl.scoreboard",
    view.scores.map((score, seat) =>
      h(
        "div",
        { "data-turn": view.mode === "versus" && !view.ending && shown.seat === seat },
        h("dt", view.mode === "versus" ? players[seat] : t("lingo.score")),
        h("dd", { key: score }, number(score)),
      ),
    ),
  );

/** @param {LingoView} view */
export const wordList = (view) =>
  card(
    t("lingo.words"),
    h(
      "ol.words",
      view.words.map((word) =>
        h(
          "li",
          { "data-result": word.result },
          h("strong", word.answer ?? word.known.replaceAll("_", "·")),
          h("span.muted.name.grows", view.mode === "versus" && word.player),

          h("span.earned", { title: points(word.points) }, signed(word.points)),
        ),
      ),
    ),
  );
