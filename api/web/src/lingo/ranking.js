/** @import { Standing } from "#types" */
/** @import { Screen } from "../router.js" */
import { call, currentUser } from "../api/session.js";
import { number, t } from "../i18n.js";
import { links } from "../links.js";
import { heading, segmented, table } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { paged } from "../ui/pages.js";

export const TALLY = /** @type {const} */ (["won", "drawn", "lost", "points"]);
const ORDERS = /** @type {const} */ (["wins", "name"]);

/** @param {(typeof ORDERS)[number]} order */
const load = async (order) => ({
  order,
  ...(await paged((cursor) => call("GET /v1/lingo/ranking", { query: { order, cursor } }))),
});

/** @type {Screen} */
export async function ranking() {
  let shown = await load("wins");
  return () => [
    heading(
      `${t("ranking.title")}: ${t("game.lingo")}`,
      segmented({
        label: t("ranking.order"),
        options: ORDERS,
        name: (order) => t(`ranking.by_${order}`),
        value: shown.order,
        pick: async (order) => (shown = await load(order)),
      }),
    ),
    h(
      "section.card.stack.ranking",
      shown.items.length === 0
        ? h("p", t("ranking.empty"))
        : table(t("ranking.title"), [t("ranking.player"), ...TALLY.map(columnName)], shown.items.map(row)),
      shown.more(),
    ),
  ];
}

/** @param {Standing} standing */
function row(standing) {
  const { rank, username, won } = standing;
  const place = h("span.place", { title: t("ranking.rank"), "data-medal": won > 0 && rank }, rank);
  const link = h(
    "a",
    { href: links.player(username), "aria-current": username === currentUser() && "true" },
    username,
  );
  return [[place, link], ...TALLY.map((name) => number(standing[name]))];
}

/** @param {(typeof TALLY)[number]} name */
const columnName = (name) => [
  h("span.wide-only", t(`tally.${name}`)),
  h("span.narrow-only", { "aria-hidden": "true" }, t(`tally.${name}.short`)),
];
