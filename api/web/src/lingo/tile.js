/** @import { LingoMark } from "#types" */
import { h } from "../ui/dom.js";

/**
 * Each mark has a shape as well as a colour: a square, a circle, or a bare letter.
 * @param {string | undefined} letter
 * @param {LingoMark | "typed" | "known" | "lost" | "empty"} mark
 */
export const tile = (letter, mark) => h("span.tile", { "data-mark": mark }, letter);
