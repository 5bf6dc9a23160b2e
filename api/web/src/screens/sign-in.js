import { signIn } from "../api/session.js";
import { t } from "../i18n.js";
import { field } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { createForm } from "../ui/form.js";

export function openSignIn() {
  const form = createForm(async (value) => {
    await signIn({ username: value("username").trim(), password: value("password") });
    closeDialog();
  });
  openDialog(t("account.sign_in"), () => [
    form(
      t("account.sign_in"),
      field(t("account.username"), {
        name: "username",
        autocomplete: "username",
        autocapitalize: "none",
        spellcheck: "false",
        autofocus: true,
        required: true,
      }),
      passwordField(t("account.password"), "password", "current-password"),
    ),
    h("p.muted", t("account.no_account")),
  ]);
}

/** @param {string} label @param {string} name @param {"current-password" | "new-password"} autocomplete */
export const passwordField = (label, name, autocomplete) =>
  field(label, { name, type: "password", autocomplete, required: true });

/** Stands where a guest would see something that needs an account. */
export const signInPrompt = () => [
  h("p.muted", t("account.needed")),
  h("div.row", h("button", { onclick: openSignIn }, t("account.sign_in"))),
];
