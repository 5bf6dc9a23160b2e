import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { trackOf } from "./cards.js";

export const help = () => () => [
  h("p", t("race.help.goal")),
  h("p", t("race.help.time")),
  h(
    "div.example",
    h("p", t("race.help.example")),
    trackOf({ track: ["strength", "strength", "strength", "dexterity"], times: [5, 4, 3, 2] }),
  ),
  h("p", t("race.help.play")),
  h("p.muted.keys-only", t("race.help.keys")),
];
