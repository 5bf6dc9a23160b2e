/** @import { LingoMark, LingoWord } from "#types" */
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const ROWS = ["QWERTYUIOP", "ASDFGHJKLÑ", "ZXCVBNM"];
/** @type {LingoMark[]} */
const WEAKEST_FIRST = ["absent", "present", "correct"];

/**
 * The letter that a key types, if any. A keyboard with no Ñ has `;` in its place.
 * @param {string} key
 */
export function letterOf(key) {
  if (/^[ñ;]$/i.test(key)) return "Ñ";
  return /^[a-z]\p{Mark}*$/iu.test(key.normalize("NFD"))
    ? key.normalize("NFD").charAt(0).toUpperCase()
    : undefined;
}

/**
 * The best that is known of a letter.
 * @param {LingoWord} word
 * @param {string} letter
 */
function markOf({ attempts, known }, letter) {
  if (known.includes(letter)) return "correct";
  const seen = attempts.flatMap(({ guess, marks }) => marks.filter((_, at) => guess?.[at] === letter));
  return WEAKEST_FIRST.findLast((mark) => seen.includes(mark));
}

/**
 * Its keys are no tab stops: whoever has a Tab key has these too.
 * @param {LingoWord} word
 * @param {{ type: (letter: string) => void, erase: () => void, enter: () => unknown } | null} typist
 */
export function keyboard(word, typist) {
  const shared = { tabindex: -1, disabled: !typist };
  const [top, middle, bottom] = ROWS.map((row) =>
    [...row].map((letter) => {
      const mark = markOf(word, letter);
      const label = mark && `${letter}, ${t(`lingo.mark.${mark}`)}`;
      return h(
        "button.key",
        { ...shared, "data-mark": mark, "aria-label": label, onclick: () => typist?.type(letter) },
        letter,
      );
    }),
  );
  const enter = h("button.key.wide", { ...shared, onclick: () => typist?.enter() }, t("lingo.enter"));
  const erase = h(
    "button.key.wide",
    { ...shared, "aria-label": t("lingo.erase"), onclick: () => typist?.erase() },
    icon("erase"),
  );
  return h(
    "div.keyboard",
    { role: "group", "aria-label": t("lingo.keyboard") },
    h("div", top),
    h("div", middle),
    h("div", enter, bottom, erase),
  );
}
