// The one modal dialog.

/** @import { View } from "./dom.js" */
import { t } from "../i18n.js";
import { iconButton } from "./controls.js";
import { h, redraw } from "./dom.js";

/** @type {{ title: string, view: View } | null} */
let open = null;

/** @param {string} title @param {View} view */
export function openDialog(title, view) {
  open = { title, view };
  redraw();
}

/** The element closes itself, which gives the focus back to whatever opened it. */
export const closeDialog = () => document.querySelector("dialog")?.close();

export const isDialogOpen = () => open !== null;

/**
 * Asks before something that cannot be undone.
 * @param {string} verb @param {string} consequence @param {() => Promise<unknown>} act
 */
export function confirmFirst(verb, consequence, act) {
  openDialog(verb, () => [
    h("p", consequence),
    h(
      "div.row",
      h("button", { onclick: closeDialog, autofocus: true }, t("action.stay")),
      h("button.danger", { onclick: () => act().finally(closeDialog) }, verb),
    ),
  ]);
}

export function dialog() {
  const shown = open;
  const onclose = () => {
    if (open === shown) open = null;
  };
  const onmount = (/** @type {HTMLElement} */ element) =>
    /** @type {HTMLDialogElement} */ (element).showModal();
  return (
    shown &&
    h(
      "dialog.card",
      { key: shown, "aria-label": shown.title, onmount, onclose },
      h("div.spread", h("h2", shown.title), iconButton("close", t("action.close"), closeDialog)),
      h("div.stack", shown.view()),
    )
  );
}
