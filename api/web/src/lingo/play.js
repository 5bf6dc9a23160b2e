/** @import { LingoHint, LingoMatch, LingoView, LingoWord } from "#types" */
/** @import { LiveMatch } from "../api/live.js" */
import { invitations, refreshChallenges } from "../api/challenges.js";
import { serverNow } from "../api/http.js";
import { joinMatch, startMatch } from "../api/matches.js";
import { explain, stopwatch, t } from "../i18n.js";
import { endingCard, leaveButton, stopButton, verdictTitle } from "../screens/ending.js";
import { helpButton } from "../screens/help.js";
import { myVerdict } from "../screens/match-list.js";
import { heading, unseen } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { onKeys } from "../ui/keys.js";
import { announce } from "../ui/notices.js";
import { board, describeResult, points } from "./board.js";
import { hintButtons } from "./hints.js";
import { keyboard } from "./keyboard.js";
import { narrate } from "./narration.js";
import { scoreboard, wordList, wordTitle } from "./scores.js";
import { Typist } from "./typist.js";

/** A word that has closed stays on the board for this long, or until the player types. */
const LINGER_MS = 2800;
const HURRY_SECONDS = 10;

/** @param {LiveMatch<"lingo">} live */
export function play(live) {
  /** @type {{ word: LingoWord, until: number } | null} */
  let lingering = null;
  function attend() {
    lingering = null;
    // Enter must send the guess, and not press the button that was last clicked.
    /** @type {HTMLElement | null} */ (document.querySelector(".lingo-play"))?.focus({ preventScroll: true });
  }
  const typist = new Typist(live, attend);
  const isMyTurn = () => live.isMineToPlay && live.match.state.words.at(-1)?.seat === live.match.your_seat;

  live.onChange = ({ state: before }) => {
    const after = live.match.state;
    const [old, word] = [before.words.at(-1), after.words.at(-1)];
    if (old?.number !== word?.number || old?.attempts.length !== word?.attempts.length) typist.clear();
    const closed = after.words.find(({ number }) => number === old?.number);
    if (closed && closed !== word) lingering = { word: closed, until: performance.now() + LINGER_MS };
    const news = narrate(before, after);
    if (news) announce(news);
  };
  live.connect();
  onKeys(live.signal, (event) => isMyTurn() && typist.meaningOf(event));
  const clock = setInterval(redraw, 250);
  live.signal.addEventListener("abort", () => clearInterval(clock));

  /** @param {LingoHint} hint */
  function askFor(hint) {
    attend();
    return live.command({ type: `${hint}_hint` });
  }

  /** @param {LingoView} view @param {LingoWord} word */
  function prompt(view, word) {
    if (word.result) return describeResult(word);
    if (typist.refusal) return h("span.refusal", { role: "alert" }, explain(typist.refusal));
    if (!isMyTurn()) return t("lingo.their_turn", { name: word.player });
    return `${view.mode === "versus" ? `${t("lingo.your_turn")}. ` : ""}${t("lingo.prompt", { letters: view.letters })}`;
  }

  return () => {
    const { match } = live;
    const view = match.state;
    const word = lingering && performance.now() < lingering.until ? lingering.word : view.words.at(-1);
    if (!word) return null;
    return [
      heading(t(`lingo.${view.mode}`), helpButton("lingo"), live.isMineToPlay && quitButton(live)),
      h(
        "div.lingo",

        h(
          "div.standing",
          scoreboard(match, view, word),
          h("p.progress", wordTitle(view, word), timeLeft(view)),
        ),
        h(
          "div.lingo-play",
          {
            // The role has a screen reader pass letters on to the page.
            role: "application",
            "aria-label": t("game.lingo"),
            "aria-describedby": "prompt",
            tabindex: 0,
            onmount: attend,
            "data-refused": typist.refusal !== null,
            "data-mine": isMyTurn(),
          },
          board(view, word, word.result ? "" : typist.typed),
          h("p.prompt", { id: "prompt", "data-result": word.result }, prompt(view, word)),
          !view.ending && keyboard(word, isMyTurn() ? typist : null),
        ),
        view.hint_offers && hintButtons(view.hint_offers, askFor),
        view.ending && ending(match),
        wordList(view),
      ),
    ];
  };
}

/** @param {LiveMatch<"lingo">} live */
const quitButton = (live) =>
  live.match.state.mode === "versus"
    ? leaveButton(live)
    : stopButton(t("action.finish"), t("lingo.finish_confirm"), () => live.command({ type: "finish" }));

/** @param {LingoView} view */
function timeLeft({ deadline }) {
  if (!deadline) return null;
  const left = Math.max(0, Math.floor((Date.parse(deadline) - serverNow()) / 1000));
  const props = { role: "timer", "data-hurry": left < HURRY_SECONDS };
  return h("span.clock", props, icon("clock"), unseen(t("lingo.time_left")), stopwatch(left));
}

/** @param {LingoMatch} match */
function ending(match) {
  const { mode, scores, ending } = match.state;
  if (mode === "training") {
    const total = scores[0] ?? 0;
    const again = () => startMatch("lingo", { mode });
    return endingCard(
      match,
      { title: t("lingo.training_over"), isTriumph: total > 0, again },
      h("p.total", points(total)),
    );
  }
  const verdict = myVerdict(match);
  return endingCard(
    match,
    {
      title: verdictTitle(verdict),
      isTriumph: verdict === "won",
      again: () => rematch(match),
      againLabel: t("action.rematch"),
    },
    ending && h("p", t(`lingo.ending.${ending}`)),
  );
}

/**
 * If the opponent asked first, this accepts: otherwise both would wait.
 * @param {LingoMatch} match
 */
async function rematch({ players, your_seat, state }) {
  const opponent = players.find((_, seat) => seat !== your_seat);
  await refreshChallenges();
  const theirs = invitations().find((match) => match.game === "lingo" && match.players[0] === opponent);
  await (theirs
    ? joinMatch(theirs)
    : startMatch("lingo", { mode: "versus", opponent, clock_seconds: state.clock_seconds }));
}
