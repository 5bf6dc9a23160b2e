// The player's own figures: charts, personal bests, and a score sheet for each play session.

/** @import { DuelBests, DuelFigures, DuelSession } from "#types" */
/** @import { Screen } from "../router.js" */
import { call } from "../api/session.js";
import { dateAndTime, number, percent, seconds, t } from "../i18n.js";
import { links } from "../links.js";
import { card, figures, heading, segmented, table } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { paged } from "../ui/pages.js";
import { chart } from "./chart.js";
import { count, milliseconds, named, orNone, SKILL } from "./figures.js";

const TOTALS = [count("duels"), count("won"), count("kills"), ...SKILL];

/** @type {Screen} */
export async function progress() {
  const [{ totals, bests, duels, sessions }, sheets] = await Promise.all([
    call("GET /v1/me/duel/progress"),
    paged((cursor) => call("GET /v1/me/duel/sessions", { query: { cursor, limit: 5 } })),
  ]);
  const history = {
    duel: duels
      .filter(({ counted }) => counted)
      .map(({ finished_at, figures }) => ({ at: finished_at, figures })),
    session: sessions.map(({ started_at, figures }) => ({ at: started_at, figures })),
  };
  /** @type {keyof typeof history} */
  let grain = "duel";

  const grains = () =>
    segmented({
      label: t("duel.progress"),
      options: /** @type {const} */ (["duel", "session"]),
      name: (each) => t(`duel.by_${each}`),
      value: grain,
      pick: (picked) => (grain = picked),
    });

  return () => [
    heading(`${t("game.duel")}: ${t("duel.progress")}`, totals.duels > 0 && grains()),
    totals.duels === 0
      ? h(
          "section.card.stack.notice",
          h("p", t("duel.progress.empty")),
          h("a.button.primary", { href: links.game("duel") }, t("action.play")),
        )
      : [h("section.card", figures(named(TOTALS, totals))), charts(history[grain])],
    bests.length > 0 && card(t("duel.bests"), bestsTable(bests)),
    sheets.items.map(sheet),
    sheets.more(),
  ];
}

/** @param {{ at: string, figures: DuelFigures }[]} history */
const charts = (history) =>
  h(
    "div.charts",
    SKILL.map(({ field, name, write }) => {
      const points = history.flatMap(({ at, figures }) => {
        const value = figures[field];
        return value == null ? [] : [{ when: dateAndTime(at), value }];
      });
      return chart(t(name), points, write);
    }),
  );

/** @param {DuelBests[]} bests */
const bestsTable = (bests) =>
  table(
    t("duel.bests"),
    [
      t("difficulty.title"),
      t("duel.figure.points"),
      t("duel.figure.fastest_kill"),
      t("duel.figure.accuracy"),
      t("duel.figure.reaction"),
    ],
    bests.map((best) => [
      t(`difficulty.${best.difficulty}`),
      number(best.points),
      orNone(best.fastest_kill_ms, seconds),
      orNone(best.accuracy_percent, (value) => percent(value / 100)),
      orNone(best.reaction_ms, milliseconds),
    ]),
  );

/** @param {DuelSession} session */
function sheet({ started_at, totals, duels }) {
  const title = `${t("duel.sheet")}: ${dateAndTime(started_at)}`;
  const cells = (/** @type {DuelFigures} */ figures) => named(SKILL, figures).map(([, value]) => value);
  const rows = duels.map(({ id, difficulty, verdict, counted, figures }) => [
    [
      h(
        "a",
        { href: links.replay({ game: "duel", id }), title: t("replay.title") },
        `${t(`verdict.${verdict}`)} · ${t(`difficulty.${difficulty}`)}`,
      ),
      !counted && h("small.muted", ` ${t("duel.not_counted")}`),
    ],
    ...cells(figures),
  ]);
  const total = [t("duel.total"), ...cells(totals).map((value) => h("b", value))];
  return card(title, table(title, [t("game.duel"), ...SKILL.map(({ name }) => t(name))], [...rows, total]));
}
