/** @import { RaceReplayFrame } from "#types" */
/** @import { Stage } from "../screens/playback.js" */
import { h } from "../ui/dom.js";
import { playerCard, rivalCard, runsCard } from "./cards.js";
import { Stadium } from "./stadium.js";

const EDIT_MS = 500;
const RESULT_MS = 1500;

/** @returns {Stage<RaceReplayFrame>} */
export function createStage() {
  const stadium = new Stadium();
  return {
    enter({ state, events }, isNext) {
      stadium.skip();
      return isNext && events.some(({ type }) => type === "ran") ? stadium.start(state) + RESULT_MS : EDIT_MS;
    },
    advance: (ms) => stadium.advance(ms),
    view: ({ state }) => [
      stadium.view(state),
      h(
        "div.columns.race",
        h("div.stack", rivalCard(state.rival), !stadium.isRunning && runsCard(state)),
        playerCard(state),
      ),
    ],
  };
}
