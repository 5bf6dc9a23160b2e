import { isDialogOpen } from "./dialog.js";
import { redraw } from "./dom.js";

/**
 * Whether the key already means something where the focus is.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key }) {
  if (isDialogOpen()) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("select, input:not([type=radio], [type=range])")) return true;
  if (target.matches("input")) return key.startsWith("Arrow");
  return target.matches("button, a, summary") && (key === "Enter" || key === " ");
}

/**
 * A screen's own keys. `meaning` gives what a key does, or nothing to leave it to the browser.
 * @param {AbortSignal} signal
 * @param {(event: KeyboardEvent) => (() => unknown) | false | null | undefined} meaning
 */
export function onKeys(signal, meaning) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const act = !isTaken(event) && meaning(event);
    if (!act) return;
    event.preventDefault();
    act();
    redraw();
  };
  addEventListener("keydown", listener, { signal });
}

/** @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;
