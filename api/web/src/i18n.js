// The player's language: its messages, and its way of writing numbers and times.

/** @import { MessageKey } from "#types" */
import { Stored } from "./storage.js";

/** @typedef {"en" | "es"} Language */

/** @type {Stored<Language>} */
const chosen = new Stored("language");
/** @type {Record<string, string | undefined>} */
let messages = {};
/** @type {Language} */
let language = "en";

const preferred = () =>
  navigator.languages.find((tag) => /^e[ns]\b/.test(tag))?.startsWith("es") ? "es" : "en";

/** @returns {Language} */
export const otherLanguage = () => (language === "en" ? "es" : "en");

export async function loadLanguage(wanted = chosen.get() ?? preferred()) {
  const reply = await fetch(`web/messages/${wanted}.json`);
  messages = await reply.json();
  language = wanted;
  document.documentElement.lang = wanted;
}

export async function switchLanguage() {
  await loadLanguage(otherLanguage());
  chosen.set(language);
}

/**
 * A message with its placeholders filled in. A `count` of 1 takes the `.one` form, where there is one.
 * @param {MessageKey} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const singular = Math.abs(Number(values.count)) === 1 ? messages[`${key}.one`] : undefined;
  return (singular ?? messages[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? number(value) : value;
  });
}

/**
 * Why the server said no.
 * @param {string} code
 */
export const explain = (code) => messages[`error.${code}`] ?? t("error.internal_error");

/** @type {Map<string, unknown>} */
const formats = new Map();

/**
 * Making a format takes far longer than using one, and a chart uses one a thousand times.
 * @template Options, Format
 * @param {new (locale: string, options?: Options) => Format} Kind
 * @param {string} locale
 * @param {Options} [options]
 */
function format(Kind, locale, options) {
  const key = JSON.stringify([Kind.name, locale, options]);
  if (!formats.has(key)) formats.set(key, new Kind(locale, options));
  return /** @type {Format} */ (formats.get(key));
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) =>
  format(Intl.NumberFormat, language, options).format(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => number(value, { signDisplay: "exceptZero" });

/** @param {number} share From 0 to 1. */
export const percent = (share) => number(share, { style: "percent" });

/** @param {number} ms */
export const seconds = (ms) =>
  `${number(ms / 1000, { minimumFractionDigits: 1, maximumFractionDigits: 1 })} s`;

/**
 * A length of time, in the largest unit of which it has a whole number.
 * @param {number} total In seconds.
 */
export function span(total) {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => total % size === 0) ?? ["second", 1];
  return number(total / size, { style: "unit", unit, unitDisplay: "long" });
}

/**
 * As a stopwatch shows it: 0:07, or 23:59:07.
 * @param {number} total Whole seconds.
 */
export function stopwatch(total) {
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(total % 60)}`;
}

/** @param {string} time */
export function dateAndTime(time) {
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  return format(Intl.DateTimeFormat, locale, { dateStyle: "medium", timeStyle: "short" }).format(
    new Date(time),
  );
}

/** @param {string[]} items @param {Intl.ListFormatType} [type] */
export const list = (items, type) => new Intl.ListFormat(language, { type }).format(items);
