import { t } from "../i18n.js";
import { NONE } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * One figure over time, oldest first, between its lowest and highest values.
 * @param {string} name @param {{ when: string, value: number }[]} points @param {(value: number) => string} write
 */
export function chart(name, points, write) {
  const values = points.map(({ value }) => value);
  const [low, high, latest] = [Math.min(...values), Math.max(...values), values.at(-1)];
  if (latest === undefined) return h("div.card.spread", name, h("b", NONE));
  const spots = points.map(({ when, value }, index) => ({
    x: `${points.length > 1 ? (100 * index) / (points.length - 1) : 50}%`,
    y: `${high > low ? (100 * (high - value)) / (high - low) : 50}%`,
    title: `${when}: ${write(value)}`,
  }));
  const summary = t("duel.chart", { name, low: write(low), high: write(high), latest: write(latest) });
  return h(
    "figure.card.chart",
    h("figcaption.spread", h("span", name), h("b", write(latest))),
    h("div.axis", { "aria-hidden": "true" }, h("small", write(high)), high > low && h("small", write(low))),
    h(
      "svg",
      { role: "img", "aria-label": summary },
      spots
        .slice(1)
        .map(({ x, y }, before) => h("line", { x1: spots[before]?.x, y1: spots[before]?.y, x2: x, y2: y })),
      spots.map(({ x, y, title }) =>
        h("circle", { cx: x, cy: y, r: points.length > 40 ? 2 : 5 }, h("title", title)),
      ),
    ),
  );
}
