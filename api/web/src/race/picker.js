/** @import { RacePokemon } from "#types" */
/** @import { Child } from "../ui/dom.js" */
import { guestToken } from "../api/guests.js";
import { call } from "../api/session.js";
import { t } from "../i18n.js";
import { field, unseen } from "../ui/controls.js";
import { h, takeFocus } from "../ui/dom.js";
import { attributes } from "./parts.js";

/** @param {string} text */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .trim()
    .toLowerCase();

/**
 * The roster that the match was created with.
 * @param {string} match
 */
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

/**
 * A searchable list of every Pokémon but the rival.
 * @param {string} match
 * @param {string} rival
 * @param {(name: string) => Promise<void>} choose
 */
export async function createPicker(match, rival, choose) {
  const roster = (await loadRoster(match)).filter(({ name }) => name !== rival);
  let search = "";

  const matching = () => roster.filter(({ name }) => plain(name).includes(plain(search)));

  /** The exact name, or else the top of the list. */
  async function chooseBest() {
    const best = roster.find(({ name }) => plain(name) === plain(search)) ?? matching()[0];
    if (best) await choose(best.name);
  }

  return (/** @type {Child} */ action) => {
    const found = matching();
    return h(
      "section.card.stack.picker",
      h("div.spread", h("h2", t("race.choose")), action),
      h(
        "form",
        { onsubmit: chooseBest },
        field(t("race.search"), {
          type: "search",
          autocomplete: "off",
          value: search,
          oninput: (event) => (search = event.currentTarget.value),
          // On a touch screen this would cover the rival with a keyboard.
          onmount: matchMedia("(pointer: coarse)").matches ? undefined : takeFocus,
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
        found.length === 0 && h("p", { role: "alert" }, t("race.no_matches")),
      ),
    );
  };
}
