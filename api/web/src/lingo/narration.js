/** @import { LingoView } from "#types" */
import { t } from "../i18n.js";
import { describeAttempt, describeKnown, describeResult } from "./board.js";

/**
 * What has changed between two views, for a screen reader to say.
 * @param {LingoView} before
 * @param {LingoView} after
 */
export function narrate(before, after) {
  const lines = after.words.flatMap((word) => {
    const old = before.words.find(({ number }) => number === word.number);
    const isNews = !old || word.hints.length > old.hints.length;
    return [
      !old && after.mode === "versus" && t("lingo.their_turn", { name: word.player }),
      ...word.attempts.slice(old?.attempts.length).map(describeAttempt),
      word.result ? !old?.result && describeResult(word) : isNews && describeKnown(word),
    ];
  });
  return lines.filter(Boolean).join(" ");
}
