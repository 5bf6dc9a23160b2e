/** @import { Child } from "./dom.js" */
import { Problem } from "../api/http.js";
import { explain } from "../i18n.js";
import { h } from "./dom.js";

/**
 * A form that shows its own refusal, and keeps what was typed.
 * @param {(value: (name: string) => string, form: HTMLFormElement) => Promise<unknown>} submit
 */
export function createForm(submit) {
  /** @type {Problem | null} */
  let refusal = null;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const data = new FormData(form);
    refusal = null;
    try {
      await submit((name) => String(data.get(name) ?? ""), form);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refusal = error;
    }
  }

  return (/** @type {string} */ verb, /** @type {Child[]} */ ...fields) =>
    h(
      "form.stack",
      { onsubmit },
      ...fields,
      refusal && h("p.refusal", { role: "alert" }, explain(refusal.code)),
      h("button.primary", { type: "submit" }, verb),
    );
}
