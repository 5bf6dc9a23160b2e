/** @import { Screen } from "../router.js" */
import { Problem } from "../api/http.js";
import { call, changePassword, signOut } from "../api/session.js";
import { t } from "../i18n.js";
import { go, links } from "../links.js";
import { card, heading } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { createForm } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { passwordField } from "./sign-in.js";

/** @type {Screen} */
export async function account() {
  const { username } = await call("GET /v1/me");
  const form = createForm(async (value, element) => {
    if (value("new") !== value("again")) throw new Problem("passwords_differ");
    await changePassword(username, { current_password: value("current"), new_password: value("new") });
    element.reset();
    toast(t("account.password_changed"));
  });

  function leave() {
    go(links.home);
    return signOut();
  }

  return () => [
    heading(username, h("button", { onclick: leave }, t("account.sign_out"))),
    h(
      "div.columns",
      card(
        t("account.title"),
        h("a.button", { href: links.player(username) }, icon("user"), t("profile.title")),
        h("a.button", { href: links.matches }, icon("history"), t("match.mine")),
        h(
          "a.button",
          { href: links.game("race") },
          icon("trophy"),
          `${t("game.race")}: ${t("race.records")}`,
        ),
        h("a.button", { href: links.progress }, icon("chart"), `${t("game.duel")}: ${t("duel.progress")}`),
      ),
      card(
        t("account.change_password"),
        form(
          t("account.change_password"),
          passwordField(t("account.current_password"), "current", "current-password"),
          passwordField(t("account.new_password"), "new", "new-password"),
          passwordField(t("account.repeat_password"), "again", "new-password"),
        ),
      ),
    ),
  ];
}
