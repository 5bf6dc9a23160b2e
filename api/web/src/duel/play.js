/** @import { DuelView, Props } from "#types" */
/** @import { LiveMatch } from "../api/live.js" */
import { gameInfo } from "../api/matches.js";
import { t } from "../i18n.js";
import { go, links } from "../links.js";
import { leaveButton } from "../screens/ending.js";
import { helpButton } from "../screens/help.js";
import { everyFrame } from "../timing.js";
import { iconButton } from "../ui/controls.js";
import { isDialogOpen } from "../ui/dialog.js";
import { h, redraw, takeFocus } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { onKeys } from "../ui/keys.js";
import { Arena } from "./arena/arena.js";
import { actionBar, court, statusBar } from "./hud.js";
import { bindKeys, keycaps, keyGuide } from "./keys.js";
import { Pilot } from "./pilot.js";
import { result } from "./result.js";
import { applyFrame, myFighter, nameOf } from "./view.js";

/** The last blow is seen, and the keys are let go, before the result takes the screen. */
const CURTAIN_MS = 1300;

/** @param {LiveMatch<"duel">} live */
export async function play(live) {
  const { revive_penalty } = await gameInfo("duel");
  const { signal } = live;
  const arena = new Arena((fighter) => nameOf(live.match, fighter));
  const pilot = new Pilot(live, arena);
  let showsResult = live.match.status === "finished";

  // The server pauses a duel that has no player connected, so one who plays alone pauses by hanging up.
  const isLive = live.match.state.clock === "live";
  const canPause = isLive && live.match.seats.length === 1 && live.match.your_seat !== null;
  const isFighting = () =>
    !showsResult && (live.isMineToPlay ? live.isFollowing : live.match.status === "finished");
  function pause() {
    pilot.releaseAll();
    if (canPause && !live.match.state.result) live.disconnect();
  }

  live.onFrame = (frame) => {
    applyFrame(live.match.state, frame);
    arena.show(live.match.state, frame.events);
    pilot.tick();
    if (isDialogOpen()) pause();
    redraw();
  };
  live.onChange = () => {
    arena.show(live.match.state);
    if (live.match.status === "finished") setTimeout(drawCurtain, CURTAIN_MS);
  };
  async function leave() {
    await live.leave();
    // The others may fight on.
    if (live.match.status === "playing") go(links.game("duel"));
  }
  function drawCurtain() {
    showsResult = true;
    redraw();
  }

  arena.jumpTo(live.match.state);
  everyFrame(signal, (elapsed) => arena.advance(elapsed));
  bindKeys(pilot, isFighting, signal);
  onKeys(
    signal,
    ({ key }) => (key === "Escape" || key === "p") && (live.isFollowing ? pause : () => live.connect()),
  );
  document.addEventListener("visibilitychange", () => document.hidden && pause(), { signal });
  // Ctrl is a hit and W a step, and no page may keep both together from closing the tab. It may have the browser ask first.
  addEventListener(
    "beforeunload",
    (event) => {
      if (!isLive || !live.isMineToPlay || !live.isFollowing) return;
      event.preventDefault();
      pause();
    },
    { signal },
  );
  // A new duel waits until its player has seen the keys.
  if (!canPause || live.match.state.tick > 0) live.connect();

  /** @type {Props} */
  const aiming = {
    onpointermove: (event) => arena.pointAt(event),
    onpointerdown(event) {
      arena.pointAt(event);
      if (event.button === 0 && isFighting()) pilot.press("spell");
    },
    // On a Mac, a click with Ctrl down asks for the menu.
    oncontextmenu: (event) => event.preventDefault(),
  };

  /** @param {DuelView} view */
  function overlay(view) {
    const reviveBy = myFighter(view)?.revive_by;
    if (view.result) return null;
    if (!live.isFollowing) return interval(view, () => live.connect());
    if (view.countdown > 0) {
      const seconds = Math.ceil((view.countdown * view.rules.tick_ms) / 1000);
      return h("div.overlay.clear", h("b.countdown", { key: seconds }, seconds));
    }
    if (reviveBy == null) return view.paused && h("div.overlay", h("h2", t("duel.paused")));
    const seconds = Math.ceil(((reviveBy - view.tick) * view.rules.tick_ms) / 1000);
    return h(
      "div.overlay",
      h("div", { role: "alert" }, h("h2", t("duel.down"))),
      h("p", t("duel.revive_within", { seconds, penalty: Math.abs(revive_penalty) })),
      h("button.primary", { onclick: () => pilot.press("revive") }, t("duel.action.revive"), keycaps(["R"])),
    );
  }

  return () => {
    const { match } = live;
    if (showsResult) return result(match);
    const tools = live.isMineToPlay && [
      canPause && live.isFollowing && iconButton("pause", t("duel.pause"), pause),
      helpButton("duel"),
      leaveButton({ leave }),
    ];
    return h(
      "div.duel",
      h("h1.unseen", t("game.duel")),
      statusBar(match, match.state),
      court(arena, aiming, overlay(match.state)),
      actionBar(match.state, pilot),
      h("div.row.tools", tools),
    );
  };
}

/**
 * Before the start, and while paused.
 * @param {DuelView} view
 * @param {() => void} resume
 */
const interval = ({ tick }, resume) =>
  h(
    "div.overlay",
    h("h2", t(tick === 0 ? "duel.ready" : "duel.paused")),
    keyGuide(),
    h(
      "button.primary",
      { onclick: resume, onmount: takeFocus },
      icon("play"),
      t(tick === 0 ? "action.play" : "action.resume"),
    ),
  );
