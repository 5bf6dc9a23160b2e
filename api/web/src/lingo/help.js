import { gameInfo } from "../api/matches.js";
import { list, t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { points } from "./board.js";
import { tile } from "./tile.js";

const LEGEND = /** @type {const} */ ([
  ["A", "correct"],
  ["B", "present"],
  ["C", "absent"],
]);

export async function help() {
  const info = await gameInfo("lingo");
  return () => [
    h("p", t("lingo.help.goal")),
    h(
      "ul.legend",
      LEGEND.map(([letter, mark]) => h("li", tile(letter, mark), t(`lingo.mark.${mark}`))),
    ),
    h("p", t("lingo.help.points", { points: list(info.points.map(String), "disjunction") })),
    h(
      "p",
      t("lingo.help.hints", { letter: points(info.letter_hint_cost), word: points(info.word_hint_cost) }),
    ),
    h("p", t("lingo.help.versus")),
    h("p.muted.keys-only", t("lingo.help.keys")),
  ];
}
