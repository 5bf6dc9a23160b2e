// A word's attempts, as tiles and in words.

/** @import { LingoAttempt, LingoView, LingoWord } from "#types" */
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { tile } from "./tile.js";

/** @param {LingoAttempt} attempt */
export const describeAttempt = ({ guess, marks }) =>
  guess
    ? `${guess}. ${marks.map((mark, at) => `${guess[at]}, ${t(`lingo.mark.${mark}`)}`).join("; ")}.`
    : t("lingo.attempt_lost");

/** @param {LingoWord} word */
export function describeKnown({ known }) {
  const letters = [...known].map((letter) => (letter === "_" ? t("lingo.unknown_letter") : letter));
  return t("lingo.known", { letters: letters.join(", ") });
}

/** @param {number} count */
export const points = (count) => t("lingo.points", { count });

/** @param {LingoWord} word */
export const describeResult = ({ result, answer, points: earned }) =>
  result ? `${t(`lingo.result.${result}`, { answer: answer ?? "" })} · ${points(earned)}` : "";

/** @param {LingoView} view @param {LingoWord} word @param {string} [typed] */
export function board(view, word, typed = "") {
  /** @param {(at: number) => ReturnType<typeof tile>} each */
  const across = (each) => Array.from({ length: view.letters }, (_, at) => each(at));

  /** @param {number} index */
  function row(index) {
    const attempt = word.attempts[index];
    const name = t("lingo.attempt", { number: index + 1 });
    if (attempt) {
      const tiles = across((at) => tile(attempt.guess?.[at] ?? "×", attempt.marks[at] ?? "lost"));
      return h("div.tiles", { role: "img", "aria-label": `${name}: ${describeAttempt(attempt)}` }, tiles);
    }
    if (index > word.attempts.length || (word.result && word.result !== "solved") || isGuessed(word)) {
      return h(
        "div.tiles",
        across(() => tile("", "empty")),
      );
    }
    const known = word.result ? (word.answer ?? "") : word.known.replaceAll("_", " ");
    const tiles = across((at) => (typed[at] ? tile(typed[at], "typed") : tile(known[at], "known")));
    return h(
      "div.tiles.current",
      { role: "img", "aria-label": `${name}: ${typed}. ${describeKnown(word)}` },
      tiles,
    );
  }

  const rows = Array.from({ length: view.max_attempts }, (_, index) => row(index));
  return h(
    "div.board",
    { key: word.number, "data-result": word.result, style: { "--letters": view.letters } },
    rows,
  );
}

/**
 * Solved by a guess, and not by the hint that reveals the word.
 * @param {LingoWord} word
 */
const isGuessed = ({ result, hints }) => result === "solved" && !hints.includes("word");
