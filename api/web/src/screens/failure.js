import { Problem } from "../api/http.js";
import { currentUser } from "../api/session.js";
import { explain, t } from "../i18n.js";
import { links } from "../links.js";
import { h } from "../ui/dom.js";
import { openSignIn } from "./sign-in.js";

/**
 * Takes the place of a screen that cannot be shown.
 * @param {unknown} error
 */
export function failure(error) {
  const problem = error instanceof Problem ? error : new Problem("unreachable");
  const maySignIn = !currentUser() && (problem.status === 401 || problem.code === "match_not_found");
  return h(
    "section.card.stack.notice",
    h("img", { src: "web/images/logo.svg", alt: "", width: 72, height: 72 }),
    h("h1", problem.code === "route_not_found" ? t("app.not_found") : explain(problem.code)),
    h(
      "div.row",
      maySignIn && h("button.primary", { onclick: openSignIn }, t("account.sign_in")),
      problem.isPassing && h("button.primary", { onclick: () => location.reload() }, t("action.retry")),
      h("a.button", { href: links.home }, t("app.home")),
    ),
  );
}
