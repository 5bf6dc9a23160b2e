/** @import { RaceLevel, RaceRecords } from "#types" */
/** @import { Screen } from "../router.js" */
import { gameInfo, startMatch } from "../api/matches.js";
import { call, currentUser } from "../api/session.js";
import { t } from "../i18n.js";
import { helpButton } from "../screens/help.js";
import { signInPrompt } from "../screens/sign-in.js";
import { card, heading, NONE, table } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { score } from "./parts.js";

/** @type {Screen} */
export async function setUp() {
  const [{ difficulties }, records] = await Promise.all([
    gameInfo("race"),
    currentUser() ? call("GET /v1/me/race/records") : null,
  ]);
  return () => [
    heading(t("game.race"), helpButton("race")),
    h("p", t("race.help.goal")),
    h("div.choices", { role: "group", "aria-label": t("difficulty.title") }, difficulties.map(levelButton)),
    card(t("race.records"), records ? recordsTable(difficulties, records) : signInPrompt()),
  ];
}

/** @param {RaceLevel} level */
const levelButton = ({ difficulty, obstacles, hidden, retries }) =>
  h(
    "button",
    { onclick: () => startMatch("race", { difficulty }) },
    h("strong", t(`difficulty.${difficulty}`)),
    h(
      "span.pips",
      Array.from({ length: obstacles }, (_, index) => h("i", { "data-hidden": index >= obstacles - hidden })),
    ),
    h("small", t("race.level", { obstacles, hidden, runs: retries + 1 })),
  );

/** @param {RaceLevel[]} levels @param {RaceRecords} records */
const recordsTable = (levels, records) =>
  table(
    t("race.records"),
    [t("difficulty.title"), t("race.best_score"), t("race.runs"), t("race.best_first_run")],
    levels.map(({ difficulty }) => {
      const record = records[difficulty];
      const cells = record
        ? [score(record.best_score), record.runs, score(record.best_first_run_score)]
        : [NONE, NONE, NONE];
      return [t(`difficulty.${difficulty}`), ...cells];
    }),
  );
