// The small parts that screens are made of.

/** @import { Props } from "#types" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @param {IconName} name @param {string} label @param {() => unknown} onclick @param {Props} [props] */
export const iconButton = (name, label, onclick, props) =>
  h("button.quiet", { onclick, "aria-label": label, title: label, ...props }, icon(name));

/** @param {string} title @param {...Child} actions */
export const heading = (title, ...actions) => h("div.heading", h("h1", title), h("div.row", ...actions));

/** @param {string} title @param {...Child} content */
export const card = (title, ...content) => h("section.card.stack", h("h2", title), ...content);

/** @param {string} label @param {Props} props */
export const field = (label, props) => h("label.field", h("span", label), h("input", props));

/**
 * @template T
 * @typedef {{ label: string, options: readonly T[], name: (option: T) => Child, value: T, pick: (option: T) => unknown }} Choice
 */

/**
 * One of a few options, side by side.
 * @template T
 * @param {Choice<T>} choice
 */
export const segmented = ({ label, options, name, value, pick }) =>
  h(
    "div.segmented",
    { role: "radiogroup", "aria-label": label },
    options.map((option) =>
      h(
        "label",
        h("input.cover", {
          type: "radio",
          name: label,
          checked: option === value,
          onchange: () => pick(option),
        }),
        name(option),
      ),
    ),
  );

/**
 * One of several options, in a menu.
 * @template T
 * @param {Choice<T>} choice
 */
export const menu = ({ label, options, name, value, pick }) =>
  h(
    "label.field",
    h("span", label),
    h(
      "select",
      {
        value: options.indexOf(value),
        onchange: (event) => pick(/** @type {T} */ (options[Number(event.currentTarget.value)])),
      },
      options.map((option, index) => h("option", { value: index }, name(option))),
    ),
  );

/**
 * Numbers with their names.
 * @param {[name: string, value: Child][]} entries
 */
export const figures = (entries) =>
  h(
    "dl.figures",
    entries.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );

/**
 * The first cell of each row names it. On a narrow screen the table scrolls sideways.
 * @param {string} label @param {Child[]} columns @param {Child[][]} rows
 */
export const table = (label, columns, rows) =>
  h(
    "div.scrolls",
    { role: "group", "aria-label": label, tabindex: 0 },
    h(
      "table",
      h("thead", h("tr", ...columns.map((name) => h("th", { scope: "col" }, name)))),
      h(
        "tbody",
        rows.map(([name, ...cells]) =>
          h("tr", h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", cell))),
        ),
      ),
    ),
  );

/** @param {number} share From 0 to 1. */
export const bar = (share) => h("span.bar", { style: { "--share": share } });

/**
 * Text for a screen reader alone.
 * @param {string} text
 */
export const unseen = (text) => h("span.unseen", text);

/** Stands for a figure that there is not. */
export const NONE = "–";
