/** @import { Props } from "#types" */
import { call, currentUser } from "../api/session.js";
import { field } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";

/** Fields for a player's name, with one list of suggestions that follows what is typed. */
export function createPlayerFields() {
  /** @type {string[]} */
  let names = [];

  /** @param {string} search */
  async function suggest(search) {
    const { items } = await call("GET /v1/players", { query: { search: search || undefined, limit: 20 } });
    names = items
      .filter(({ username, rank }) => rank !== null && username !== currentUser())
      .map(({ username }) => username);
    redraw();
  }

  /** @type {Props} */
  const suggesting = {
    list: "players",
    autocomplete: "off",
    autocapitalize: "none",
    onfocus: (event) => void suggest(event.currentTarget.value),
    oninput: (event) => void suggest(event.currentTarget.value),
  };

  return {
    field: (/** @type {string} */ label, /** @type {Props} */ props) =>
      field(label, { ...suggesting, ...props }),
    suggestions: () =>
      h(
        "datalist",
        { id: "players" },
        names.map((value) => h("option", { value })),
      ),
  };
}
