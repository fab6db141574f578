/** The first screen: turns what the game reports into board, scores, notices and the result. */

/** @import {Direction, Slide} from "api" */
/** @import {Refusal, State} from "../types.js" */
/** @import {Notice} from "../ui/notice.js" */
/** @import {Trouble} from "./trouble.js" */

import { t } from "../boot.js";
import { loadScreens } from "../navigation/lazy.js";
import { byId } from "../ui/dom.js";
import { notify, withdraw } from "../ui/notice.js";
import { Board } from "./board/board.js";
import { describe, describeBlocked, say, tabulate } from "./board/spoken.js";
import { focusBoard, showControls } from "./controls.js";
import { showGoal } from "./goal.js";
import { showHeader, showScores } from "./header.js";
import { isPracticeCopy } from "./practice.js";
import { previousGameOffer } from "./previous_game.js";
import { closeResult, openResult, resultIsOpen } from "./result.js";
import { reward, tellFirstTile } from "./rewards.js";
import { suggestNextStep } from "./suggestion.js";
import { offlineLine, whyStopped } from "./trouble.js";
import { carryWinOver, claimWin, winIsUntold } from "./wins.js";

/**
 * @typedef {object} View
 * @property {(state: State, slide: Slide) => void} foresee a move that is on its way
 * @property {(dir: Direction) => void} bump a direction that changes nothing
 * @property {(state: State, before?: State, foreseen?: boolean) => void} show
 *   `foreseen` says that the first slide since `before` has been drawn already
 * @property {(before: State, state: State) => void} rename the same game has the server's id now
 * @property {(state: State) => boolean} pausesAtWin whether a win of this game is yet to be told
 * @property {(trouble: Trouble) => void} trouble
 * @property {(entry: string) => void} note
 * @property {(refusal: Refusal, movesNotPlayed: number) => void} refused
 */

/**
 * @param {State} state
 * @param {State} [before]
 */
function speak(state, before) {
  const step = state.steps?.at(-1);
  if (step) say(describe(step, state.rules.size));
  else if (state.undone) say(t("play.said_undone", { dir: t(`play.${state.undone.dir}`) }));
  else if (before && before.id !== state.id) {
    say(t(state.moves ? "play.said_back" : "play.said_new", { score: state.score }));
  }
  tabulate(byId("table"), state.board);
}

/** @type {Notice | undefined} */
let unrankingNote;

/**
 * Say so at the moment when an undo or a hint takes the game off the leaderboards.
 * @param {State} state
 * @param {State} [before]
 */
function tellUnranking({ id, ranked, undone, hint }, before) {
  if (id !== before?.id) withdraw(unrankingNote);
  if (ranked || !before?.ranked || !(undone || hint)) return;
  const entry = hint ? "play.left_by_hint" : before.over ? "play.left_ending" : "play.left_by_undo";
  unrankingNote = { text: t(entry, { score: before.score }) };
  notify("note", unrankingNote);
}

/** What was said about one board does not hold for the next. */
function clearAdvice() {
  byId("board").querySelector(".advice")?.remove();
  notify("advice");
  notify("loading");
}

/**
 * @param {(command: string) => void} run
 * @param {() => boolean} coachIsPlaying
 * @returns {View}
 */
export function createView(run, coachIsPlaying) {
  const board = new Board(byId("board"));
  /** @type {State} */
  let shown;
  /** @type {Notice | undefined} */
  let offline;
  /** @type {Trouble} */
  let trouble;

  /** @type {View["foresee"]} */
  function slide(state, step) {
    board.slide(step);
    reward(state, step);
  }

  /**
   * @param {State} state
   * @param {State} [before]
   * @param {boolean} [foreseen]
   */
  function draw(state, before, foreseen) {
    const same = state.id === before?.id;
    const advanced = same ? state.moves - before.moves : 0;
    // An answer repeats the steps of its whole run of moves; only the last ones are new.
    const steps = advanced > 0 ? (state.steps ?? []).slice(-advanced) : [];
    steps.forEach((step, index) => {
      if (index > 0 || !foreseen) slide(before ?? state, step);
      board.spawn(step.spawn);
    });
    board.show(state.board, !same);
    if (advanced === -1 && state.undone) board.rewind(state.undone);
  }

  function showFooter() {
    showGoal(shown);
    if (shown.over && !resultIsOpen()) {
      notify("offer", { text: t("play.over"), action: [t("play.see_result"), reopenResult] });
    } else if (offline) {
      const aside = shown.journal && shown.worth_restoring;
      const text = aside && t("play.previous", { score: aside.score });
      notify("offer", text ? { text, action: [t("play.restore"), fromBoard("restore")] } : offline);
    } else if (!resultIsOpen() && isPracticeCopy(shown)) {
      notify("offer", { text: t("play.copy"), action: [t("play.back"), fromBoard("back")] });
    } else if (!resultIsOpen()) {
      notify("offer", previousGameOffer(shown, fromBoard("restore"), showFooter));
    } else {
      notify("offer");
    }
  }

  function showTrouble() {
    notify("trouble", whyStopped(trouble, fromBoard("offline")));
    const before = offline;
    offline = offlineLine(trouble);
    if (shown && offline?.text !== before?.text) showFooter();
  }

  function reopenResult() {
    openResult(shown, false, run);
    showFooter();
  }

  /** @param {string} command */
  const fromBoard = (command) => () => {
    focusBoard();
    run(command);
  };

  /**
   * @param {State} state
   * @param {State} [before]
   */
  function showEnding(state, before) {
    const same = state.id === before?.id;
    const justWon = claimWin(state) && !coachIsPlaying();
    const justEnded = state.over && !(same && before.over);
    if (justWon || justEnded) openResult(state, justWon, run);
    else if (!same || state.moves !== before.moves) closeResult();
    if (justWon || justEnded) suggestNextStep(state);
  }

  byId("result").addEventListener("close", showFooter);

  return {
    foresee(state, next) {
      clearAdvice();
      slide(state, next);
      showScores(state, next.gained);
    },

    bump(dir) {
      board.bump(dir);
      say(describeBlocked(dir));
    },

    show(state, before, foreseen) {
      shown = state;
      clearAdvice();
      draw(state, before, foreseen);
      const earlier = before?.game_id === state.game_id ? before : undefined;
      showHeader(state, earlier);
      if (earlier) tellFirstTile(state, earlier);
      tellUnranking(state, before);
      showControls(state);
      speak(state, before);
      showEnding(state, before);
      showFooter();
    },

    pausesAtWin: winIsUntold,

    rename: carryWinOver,

    trouble(latest) {
      trouble = latest;
      // The words for a rate limit come with the other screens.
      if (trouble.limitedFor) loadScreens().then(showTrouble);
      else showTrouble();
    },
    refused({ error }, count) {
      // Our own page is taken for another site's only if a proxy hides where it is.
      if (error === "cross_site") return notify("loading", { text: t("play.proxy_host") });
      const why = t(error === "stale" ? "play.caught_up" : "play.failed");
      notify("note", { text: count ? `${why} ${t("play.dropped", { count })}` : why });
    },

    note: (entry) => notify("note", { text: t(entry) }),
  };
}
