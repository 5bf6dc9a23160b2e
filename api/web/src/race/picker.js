/** @import { RacePokemon } from "#types" */
/** @import { Child } from "../ui/dom.js" */
import { guestToken } from "../api/guests.js";
import { call } from "../api/session.js";
import { t } from "../i18n.js";
import { field, unseen } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { attributes } from "./parts.js";

/** @param {string} text */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .trim()
    .toLowerCase();

/** The roster that the match was created with. @param {string} match */
async function loadRoster(match) {
  /** @type {RacePokemon[]} */
  const roster = [];
  /** @type {string | undefined} */
  let cursor;
  do {
    const page = await call("GET /v1/race/pokemon", {
      query: { match, cursor, limit: 1000 },
      token: guestToken(match),
    });
    roster.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return roster;
}

/** A searchable list of every Pokémon but the rival. @param {string} match @param {string} rival @param {(name: string) => Promise<void>} choose */
export async function createPicker(match, rival, choose) {
  const roster = (await loadRoster(match)).filter(({ name }) => name !== rival);
  let search = "";

  return (/** @type {Child} */ action) => {
    const found = roster.filter(({ name }) => plain(name).includes(plain(search)));
    const [first] = found;
    return h(
      "section.card.stack.picker",
      h("div.spread", h("h2", t("race.choose")), action),
      h(
        "form",
        { onsubmit: () => first && choose(first.name) },
        field(t("race.search"), {
          type: "search",
          autocomplete: "off",
          value: search,
          oninput: (event) => (search = event.currentTarget.value),
        }),
      ),
      h(
        "div.roster",
        found.map((pokemon) =>
          h(
            "button",
            { onclick: () => choose(pokemon.name) },
            h("strong.name", pokemon.name),
            attributes(pokemon, unseen),
          ),
        ),
        !first && h("p", { role: "alert" }, t("race.no_matches")),
      ),
    );
  };
}
