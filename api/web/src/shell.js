// What surrounds every screen.

/** @import { IconName } from "./ui/icons.js" */
import { invitations } from "./api/challenges.js";
import { currentUser } from "./api/session.js";
import { otherLanguage, switchLanguage, t } from "./i18n.js";
import { links } from "./links.js";
import { current } from "./router.js";
import { openSignIn } from "./screens/sign-in.js";
import { Stored } from "./storage.js";
import { dialog } from "./ui/dialog.js";
import { h } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { notices } from "./ui/notices.js";

const LANGUAGE_NAMES = { en: "English", es: "Español" };

/** @type {Stored<"light" | "dark">} */
const theme = new Stored("theme");
const isDark = () =>
  theme.get() ? theme.get() === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
const applyTheme = () => document.documentElement.style.setProperty("color-scheme", theme.get());
applyTheme();

function switchTheme() {
  theme.set(isDark() ? "light" : "dark");
  applyTheme();
}

/** Names the tab after the screen, and starts a keyboard or a screen reader at its top. */
function arrive(/** @type {HTMLElement} */ main) {
  const heading = main.querySelector("h1")?.textContent;
  document.title = heading ? `${heading} · Recreo` : "Recreo";
  if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
}

export const shell = () => [
  h(
    "header.top",
    h("a.brand", { href: links.home }, logo(), h("span", "Recreo")),
    navigation(),
    preferences(),
  ),
  h("main", { key: current.key, tabindex: -1, "data-game": current.game, onmount: arrive }, current.view()),
  dialog(),
  notices(),
];

const logo = () => h("img", { src: "web/images/logo.svg", alt: "", width: 36, height: 36 });

function navigation() {
  const waiting = invitations().length;
  /** @param {string} href @param {IconName} name @param {string} label */
  const item = (href, name, label, count = 0) =>
    h(
      "a",
      { href, "aria-current": (location.hash || links.home) === href && "page" },
      icon(name),
      h("span.wide-only", label),
      count > 0 && h("span.count", count),
    );
  return h(
    "nav",
    item(links.home, "games", t("app.home")),
    item(links.matches, "history", t("match.mine"), waiting),
    item(links.ranking, "trophy", t("ranking.title")),
  );
}

function preferences() {
  const [user, other] = [currentUser(), otherLanguage()];
  return h(
    "div.preferences",
    h(
      "button.quiet",
      {
        onclick: switchLanguage,
        lang: other,
        "aria-label": `${other.toUpperCase()}: ${LANGUAGE_NAMES[other]}`,
      },
      other.toUpperCase(),
    ),
    h(
      "button.quiet",
      { onclick: switchTheme, "aria-label": t("app.dark_theme"), "aria-pressed": String(isDark()) },
      icon(isDark() ? "sun" : "moon"),
    ),
    user
      ? h(
          "a.button.small",
          { href: links.account, title: t("account.title") },
          icon("user"),
          h("span.name", user),
        )
      : h("button.small", { onclick: openSignIn }, t("account.sign_in")),
  );
}
