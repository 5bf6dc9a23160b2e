// Every option of a duel. An empty number is left to the server, and shows what that will be.

/** @import { DuelBotSetup, DuelInfo } from "#types" */
/** @import { Seat } from "./draft.js" */
import { startMatch } from "../api/matches.js";
import { currentUser } from "../api/session.js";
import { t } from "../i18n.js";
import { createPlayerFields } from "../screens/player-field.js";
import { field, iconButton, menu, segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { createForm } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { Draft } from "./draft.js";

/**
 * Ties a choice to a field of an object.
 * @template O
 * @template {keyof O} K
 * @param {O} object
 * @param {K} key
 */
const bound = (object, key) => ({
  value: object[key],
  pick: (/** @type {O[K]} */ picked) => (object[key] = picked),
});

/**
 * @param {string} label
 * @param {{ value: number | null | undefined, pick: (value: number | undefined) => unknown }} binding
 * @param {{ min: number, max: number, placeholder: string | number | undefined }} limits
 */
const numberField = (label, { value, pick }, limits) =>
  field(label, {
    type: "number",
    ...limits,
    value,
    onchange: ({ currentTarget }) => pick(currentTarget.value ? currentTarget.valueAsNumber : undefined),
  });

/** @param {DuelInfo} info */
export function createSetupForm(info) {
  const draft = new Draft(info);
  const players = createPlayerFields();
  const form = createForm(() => startMatch("duel", draft.toSetup()));
  const difficulties = info.difficulties.map(({ difficulty }) => difficulty);
  const health = { min: info.min_hp, max: info.max_hp };

  /** @param {DuelBotSetup} bot */
  function botFields(bot) {
    const usual = info.difficulties.find(
      ({ difficulty }) => difficulty === (bot.difficulty ?? draft.difficulty),
    );
    return [
      menu({
        label: t("duel.kind"),
        options: info.kinds,
        name: (kind) => t(`duel.kind.${kind ?? "melee"}`),
        ...bound(bot, "kind"),
      }),
      menu({
        label: t("difficulty.title"),
        options: [undefined, ...difficulties],
        name: (level) => (level ? t(`difficulty.${level}`) : t("duel.default")),
        ...bound(bot, "difficulty"),
      }),
      numberField(t("duel.health"), bound(bot, "hp"), { ...health, placeholder: usual?.hp }),
      numberField(t("duel.attack_interval"), bound(bot, "attack_interval_ms"), {
        min: info.min_attack_interval_ms,
        max: info.max_attack_interval_ms,
        placeholder: usual?.attack_interval_ms,
      }),
    ];
  }

  const series = () => [
    h(
      "div.spread",
      h("h3", t("duel.enemies")),
      segmented({
        label: t("duel.arrival"),
        options: /** @type {const} */ (["one_by_one", "all_at_once"]),
        name: (arrival) => t(`duel.arrival.${arrival}`),
        ...bound(draft, "arrival"),
      }),
    ),
    draft.enemies.map((bot, at) =>
      h(
        "div.fields.fighter",
        { key: bot, role: "group", "aria-label": t("duel.enemy", { number: at + 1 }) },
        botFields(bot),
        iconButton("close", t("duel.remove_enemy", { number: at + 1 }), () => draft.enemies.splice(at, 1), {
          disabled: draft.enemies.length === 1,
        }),
      ),
    ),
    h(
      "div.row",
      h(
        "button.small",
        {
          disabled: draft.enemies.length >= info.max_series,
          onclick: () => draft.enemies.push({ ...draft.enemies.at(-1) }),
        },
        icon("plus"),
        t("duel.add_enemy"),
      ),
    ),
  ];

  /** @param {string} title @param {Seat[]} seats */
  const team = (title, seats) =>
    seats.length > 0 &&
    h(
      "div.stack",
      h("h3", title),
      seats.map((seat, at) =>
        h(
          "div.fields.fighter",
          { key: seat, role: "group", "aria-label": `${title} ${at + 1}` },
          menu({
            label: t("duel.seat"),
            options: /** @type {Seat["holder"][]} */ (currentUser() ? ["bot", "anyone", "player"] : ["bot"]),
            name: (holder) => t(`duel.seat.${holder}`),
            ...bound(seat, "holder"),
          }),
          seat.holder === "bot" && botFields(seat.bot),
          seat.holder === "player" &&
            players.field(t("account.username"), {
              required: true,
              value: seat.player,
              onchange: (event) => (seat.player = event.currentTarget.value),
            }),
        ),
      ),
    );

  return () =>
    form(
      t("duel.start"),
      h(
        "div.row",
        segmented({
          label: t("duel.mode"),
          options: Array.from({ length: info.max_team + 1 }, (_, size) => size),
          name: (size) => (size ? t("duel.team_size", { size }) : t("duel.mode.series")),
          ...bound(draft, "teamSize"),
        }),
        segmented({
          label: t("difficulty.title"),
          options: difficulties,
          name: (level) => t(`difficulty.${level}`),
          ...bound(draft, "difficulty"),
        }),
      ),
      h(
        "div.fields",
        numberField(t("duel.player_health"), bound(draft, "hp"), { ...health, placeholder: info.default_hp }),
        menu({
          label: t("duel.clock"),
          options: /** @type {const} */ (["live", "stepped"]),
          name: (clock) => t(`duel.clock.${clock}`),
          ...bound(draft, "clock"),
        }),
        numberField(t("duel.seed"), bound(draft, "seed"), {
          min: 0,
          max: Number.MAX_SAFE_INTEGER,
          placeholder: t("duel.seed.random"),
        }),
      ),
      h(
        "div.stack",
        ...(draft.teamSize
          ? [team(t("duel.allies"), draft.allies), team(t("duel.opponents"), draft.opponents)]
          : series()),
      ),
      players.suggestions(),
    );
}
