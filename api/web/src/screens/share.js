/** @import { MatchSummary } from "#types" */

import { noteGuestMatch } from "../api/guests.js";
import { about, readMatch } from "../api/matches.js";
import { call } from "../api/session.js";
import { t } from "../i18n.js";
import { field } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";

/** @param {MatchSummary} match */
export const shareButton = (match) =>
  match.status === "finished" &&
  match.your_seat !== null &&
  h("button", { onclick: () => share(match) }, icon("share"), t("share.title"));

/** @param {MatchSummary} match */
async function share({ game, id }) {
  const { page } = await call(`POST /v1/${game}/matches/{id}/share`, about(id));
  // A shared guest's match is kept for longer, and so must its token be.
  noteGuestMatch(await readMatch({ game, id }));
  let isCopied = false;

  // `navigator.clipboard` is missing over plain HTTP.
  function copy() {
    /** @type {HTMLInputElement | null} */ (document.querySelector("dialog input"))?.select();
    isCopied = document.execCommand("copy");
  }

  async function withdraw() {
    await call(`DELETE /v1/${game}/matches/{id}/share`, about(id)).finally(closeDialog);
    toast(t("share.withdrawn"));
  }

  openDialog(t("share.title"), () => [
    h("p", t("share.explained")),
    field(t("share.link"), { value: page, readonly: true, onfocus: (event) => event.currentTarget.select() }),
    h(
      "div.row",
      h("button.primary", { onclick: copy, autofocus: true }, t("share.copy")),
      h("button", { onclick: withdraw }, t("share.withdraw")),
    ),
    h("p.muted", { role: "status" }, isCopied && t("share.copied")),
  ]);
}
