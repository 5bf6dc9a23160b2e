/** @import { DuelReplayFrame, MatchSummary } from "#types" */
/** @import { Stage } from "../screens/playback.js" */
import { h } from "../ui/dom.js";
import { Arena } from "./arena/arena.js";
import { court, statusBar } from "./hud.js";
import { nameOf } from "./view.js";

/** @param {MatchSummary} match @returns {Stage<DuelReplayFrame>} */
export function createStage(match) {
  const arena = new Arena((fighter) => nameOf(match, fighter));
  return {
    enter({ state, events }, isNext) {
      if (isNext) arena.show(state, events);
      else arena.jumpTo(state);
      return state.rules.tick_ms;
    },
    advance: (ms) => arena.advance(ms),
    view: ({ state }) => h("div.duel", statusBar(match, state), court(arena)),
  };
}
