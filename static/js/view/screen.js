/** The first screen: turns what the game reports into board, scores, notices and dialogs. */

/** @import {State} from "../types.js" */
/** @import {View} from "../game.js" */

import { t } from "../boot.js";
import { Board } from "./board.js";
import { focusBoard, showControls } from "./controls.js";
import { byId } from "./dom.js";
import { notify } from "./notice.js";
import { showResult } from "./result.js";
import { describe, say, tabulate } from "./spoken.js";

/** The previous game is offered until the new one has this many moves; the menu still has it. */
const OFFER_MOVES = 10;
const touch = matchMedia("(pointer: coarse)");

/**
 * @param {string} id
 * @param {number} value
 */
function showNumber(id, value) {
  byId(id).textContent = `${value}`;
  byId(id).style.setProperty("--digits", `${`${value}`.length}`);
}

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

/**
 * @param {(command: string) => void} run
 * @returns {View}
 */
export function createScreen(run) {
  const board = new Board(byId("board"));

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
    if (steps.length === advanced) {
      steps.forEach((step, index) => {
        if (index === 0 && foreseen) board.spawn(step.spawn);
        else board.play(step);
      });
    }
    board.show(state.board, !same);
    if (advanced === -1 && state.undone) board.rewind(state.undone);
  }

  function clearAdvice() {
    byId("board").querySelector(".advice")?.remove();
    notify("advice");
  }

  function restore() {
    focusBoard();
    run("restore");
  }

  /** @param {State} state */
  function offerPrevious({ previous, moves }) {
    if (!previous || moves >= OFFER_MOVES) return notify("offer");
    const text = t("play.previous", { score: previous.score });
    notify("offer", { text, action: [t("play.restore"), restore] });
  }

  return {
    foresee(state, slide) {
      clearAdvice();
      board.slide(slide);
      const score = state.score + slide.gained;
      showNumber("score", score);
      if (state.counts_for_best && score > state.best) showNumber("best", score);
    },

    bump(dir) {
      board.bump(dir);
      say(t("play.said_blocked", { dir: t(`play.${dir}`) }));
    },

    show(state, before, foreseen) {
      clearAdvice();
      draw(state, before, foreseen);
      showNumber("score", state.score);
      showNumber("best", state.best);
      const goal = `${state.rules.goal}`;
      byId("how").textContent = t(touch.matches ? "play.how_touch" : "play.how", { goal });
      byId("mode").textContent = state.ranked
        ? state.daily
          ? t("play.daily")
          : ""
        : t("play.unranked");
      showControls(state);
      offerPrevious(state);
      speak(state, before);
      showResult(state, before, run);
    },

    trouble: (kind) => notify("trouble", kind ? { text: t(`play.${kind}`) } : undefined),

    pausesAtWin: () => true,

    refused({ error }, count) {
      const [some, none] = error === "stale" ? ["missed", "caught_up"] : ["dropped", "failed"];
      notify("note", { text: t(`play.${count ? some : none}`, { count }) });
    },

    note: (key, values) => notify("note", { text: t(key, values) }),
  };
}
