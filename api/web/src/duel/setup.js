/** @import { DuelSetup } from "#types" */
/** @import { Screen } from "../router.js" */
import { gameInfo, startMatch } from "../api/matches.js";
import { t } from "../i18n.js";
import { links } from "../links.js";
import { challengesCard } from "../screens/challenges.js";
import { helpButton } from "../screens/help.js";
import { card, heading } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createSetupForm } from "./setup-form.js";

/** @satisfies {Record<string, DuelSetup>} */
const PRESETS = {
  warm_up: { difficulty: "easy" },
  classic: { difficulty: "normal" },
  dodge: { enemies: [{ kind: "mage" }, { kind: "mage" }, { kind: "mage" }], arrival: "all_at_once" },
  teams: {
    allies: [{ bot: { kind: "hybrid" } }],
    opponents: [{ bot: { kind: "melee" } }, { bot: { kind: "mage" } }],
  },
};

/** @type {Screen} */
export async function setUp() {
  const form = createSetupForm(await gameInfo("duel"));
  const presets = /** @type {(keyof typeof PRESETS)[]} */ (Object.keys(PRESETS));
  return () => [
    heading(
      t("game.duel"),
      helpButton("duel"),
      h("a.button.small", { href: links.progress }, icon("chart"), t("duel.progress")),
    ),
    h(
      "div.choices",
      { role: "group", "aria-label": t("duel.presets") },
      presets.map((name) =>
        h(
          "button",
          { onclick: () => startMatch("duel", PRESETS[name]) },
          h("strong", t(`duel.preset.${name}`)),
          h("small", t(`duel.preset.${name}.blurb`)),
        ),
      ),
    ),
    challengesCard("duel"),
    card(t("duel.setup"), form()),
  ];
}
