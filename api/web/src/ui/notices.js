// Passing messages: toasts for everyone, and announcements for screen readers alone.

/** @import { Child } from "./dom.js" */
import { h, redraw } from "./dom.js";

/** @type {{ content: Child } | null} */
let shown = null;
let spoken = { text: "" };

/** @param {Child} content */
export function toast(content, ms = 5000) {
  const mine = { content };
  shown = mine;
  redraw();
  setTimeout(() => {
    if (shown === mine) dismissToast();
  }, ms);
}

export function dismissToast() {
  shown = null;
  redraw();
}

/** @param {string} text */
export function announce(text) {
  spoken = { text };
  redraw();
}

// The keys make new elements, so that the same words are spoken a second time.
export const notices = () => [
  h("div.toasts", { role: "alert" }, shown && h("div.toast", { key: shown }, shown.content)),
  h("div.unseen", { role: "status" }, h("p", { key: spoken }, spoken.text)),
];
