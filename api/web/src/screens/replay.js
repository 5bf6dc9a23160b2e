// The replay of a match of any game: its controls, around the game's own stage.

/** @import { ReplayFrame } from "#types" */
/** @import { Screen, Visit } from "../router.js" */
/** @import { LoadFrames, Stage } from "./playback.js" */
import { send } from "../api/http.js";
import { about } from "../api/matches.js";
import { call } from "../api/session.js";
import { number, t } from "../i18n.js";
import { heading, iconButton, segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isShortcut, onKeys } from "../ui/keys.js";
import { Playback } from "./playback.js";
import { shareButton } from "./share.js";

const SPEEDS = [0.5, 1, 2, 4];

const STAGES = {
  lingo: () => import("../lingo/replay.js"),
  race: () => import("../race/replay.js"),
  duel: () => import("../duel/replay.js"),
};

/** @type {Screen} */
export const ownReplay = (visit) =>
  replay(visit, (query) => call(`GET /v1/${visit.game}/matches/{id}/replay`, { ...about(visit.id), query }));

/** @type {Screen} */
export const sharedReplay = (visit) =>
  replay(visit, (query) =>
    send(`GET /v1/${visit.game}/shared/{token}`, { path: { token: visit.id }, query }),
  );

/** @param {Visit} visit @param {LoadFrames} load */
async function replay({ game, signal }, load) {
  const [first, { createStage }] = await Promise.all([load({ from: 0, limit: 1 }), STAGES[game]()]);
  // The address gave the game of both the frames and the stage.
  const stage = /** @type {Stage<ReplayFrame>} */ (createStage(first.match));
  const playback = new Playback(first, load, stage, signal);

  /** @type {Record<string, () => void>} */
  const keys = {
    " ": () => playback.toggle(),
    ArrowLeft: () => playback.stepBy(-1),
    ArrowRight: () => playback.stepBy(1),
  };
  onKeys(signal, (event) => !isShortcut(event) && keys[event.key]);

  return () => [
    heading(`${t("replay.title")}: ${t(`game.${game}`)}`, shareButton(first.match)),
    h("div.stack.replayed", stage.view(playback.frame)),
    controls(playback),
  ];
}

/** @param {Playback} playback */
function controls(playback) {
  const verb = playback.isPlaying ? "pause" : "play";
  const position = t("replay.step", { step: playback.position, total: playback.last });
  return h(
    "div.card.playback",
    iconButton("previous", t("replay.previous"), () => playback.stepBy(-1)),
    h("button.primary", { onclick: () => playback.toggle(), "aria-label": t(`replay.${verb}`) }, icon(verb)),
    iconButton("next", t("replay.next"), () => playback.stepBy(1)),
    h("input", {
      type: "range",
      max: playback.last,
      value: playback.position,
      "aria-label": t("replay.position"),
      "aria-valuetext": position,
      oninput: (event) => playback.seek(event.currentTarget.valueAsNumber),
    }),
    h("span.position", position),
    segmented({
      label: t("replay.speed"),
      options: SPEEDS,
      name: (speed) => `${number(speed)}×`,
      value: playback.speed,
      pick: (speed) => (playback.speed = speed),
    }),
  );
}
