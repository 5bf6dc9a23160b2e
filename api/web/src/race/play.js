/** @import { RaceMatch } from "#types" */
/** @import { LiveMatch } from "../api/live.js" */
import { startMatch } from "../api/matches.js";
import { t } from "../i18n.js";
import { endingCard, stopButton } from "../screens/ending.js";
import { helpButton } from "../screens/help.js";
import { everyFrame } from "../timing.js";
import { heading, NONE } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isShortcut, onKeys } from "../ui/keys.js";
import { announce } from "../ui/notices.js";
import { playerCard, rivalCard, runsCard, sideCard } from "./cards.js";
import { Editor } from "./editor.js";
import { score } from "./parts.js";
import { createPicker } from "./picker.js";
import { Stadium } from "./stadium.js";

/** @param {LiveMatch<"race">} live */
export async function play(live) {
  const [editor, stadium] = [new Editor(live), new Stadium()];
  /** The page keeps to this view while a run is shown, so as not to give its result away. */
  let beforeRun = live.match.state;
  let isChoosing = false;

  const picker = await createPicker(live.match.id, beforeRun.rival.pokemon.name, async (name) => {
    await live.command({ type: "choose_pokemon", name });
    isChoosing = false;
  });

  live.onChange = ({ state: before, version }) => {
    // An edit cuts short the run that is being shown.
    if (live.match.version > version) stadium.skip();
    if (live.match.state.runs.length === before.runs.length) return;
    beforeRun = before;
    stadium.start(live.match.state);
    scrollTo(0, 0);
  };
  stadium.onFinish = () => {
    const run = live.match.state.runs.at(-1);
    if (run) announce(t("race.run_result", { ...run, score: score(run.score) }));
  };
  live.connect();
  everyFrame(live.signal, (elapsed) => stadium.advance(elapsed));

  const runOrSkip = () => (stadium.isRunning ? stadium.skip() : editor.run());
  onKeys(live.signal, (event) => {
    if (stadium.isRunning) return ["Escape", "Enter", " "].includes(event.key) && runOrSkip;
    if (!live.isMineToPlay || !live.match.state.player.pokemon || isChoosing) return null;
    return event.key.toLowerCase() === "r" && !isShortcut(event) ? runOrSkip : editor.meaningOf(event);
  });

  /** @param {RaceMatch["state"]} view */
  function mySide({ player, runs }) {
    const toggle = (/** @type {string} */ label) =>
      h("button.small", { onclick: () => (isChoosing = !isChoosing) }, label);
    if (!player.pokemon || isChoosing) return picker(isChoosing && toggle(t("action.cancel")));
    return sideCard("player", player.pokemon, runs.length === 0 && toggle(t("race.change")), editor.view());
  }

  return () => {
    const view = stadium.isRunning ? beforeRun : live.match.state;
    const isMine = !view.ending && live.match.your_seat !== null;
    const runButton = h(
      "button.primary",
      { onclick: runOrSkip, "aria-keyshortcuts": "R" },
      stadium.isRunning ? [icon("next"), t("action.skip")] : [icon("play"), t("race.run")],
    );
    return [
      heading(
        `${t("game.race")}: ${t(`difficulty.${view.difficulty}`)}`,
        helpButton("race"),
        isMine &&
          stopButton(t("action.finish"), t("race.finish_confirm"), () => live.command({ type: "finish" })),
      ),
      stadium.view(
        view,
        isMine && h("div.start", runButton, h("small", `${t("race.runs_left")}: ${view.runs_left}`)),
      ),
      view.ending && ending(live.match),
      h(
        "div.columns.race",
        h("div.stack", rivalCard(view.rival), runsCard(view)),
        isMine ? mySide(view) : playerCard(view),
      ),
    ];
  };
}

/** @param {RaceMatch} match */
function ending(match) {
  const { ending, best_score, difficulty } = match.state;
  const title = t(`race.ending.${ending ?? "finished"}`);
  return endingCard(
    match,
    { title, isTriumph: ending === "perfect", again: () => startMatch("race", { difficulty }) },
    h("p.total", h("small", t("race.best_score")), " ", best_score == null ? NONE : score(best_score)),
  );
}
