import { gameInfo } from "../api/matches.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { keyGuide } from "./keys.js";

export async function help() {
  const { rules, damage, potion } = await gameInfo("duel");
  return () => [
    h("p", t("duel.help.goal")),
    h("p", t("duel.help.attack", { range: rules.range, damage, potion })),
    h("p", t("duel.help.dodge")),
    keyGuide([
      [["R"], t("duel.action.revive")],
      [["Esc", "P"], t("duel.pause")],
      [["X"], t("duel.action.spawn")],
    ]),
  ];
}
