/** The first screen: turns what the game reports into board, scores, notices and dialogs. */

/** @import {State} from "../types.js" */
/** @import {View} from "../game.js" */

import { t } from "../boot.js";
import { Board } from "./board.js";
import { byId } from "./dom.js";
import { notify } from "./notice.js";
import { closeResult, openResult } from "./result.js";

/**
 * @param {string} id
 * @param {number} value
 */
function showNumber(id, value) {
  byId(id).textContent = `${value}`;
  byId(id).style.setProperty("--digits", `${`${value}`.length}`);
}

/**
 * @param {{start: () => void}} commands
 * @returns {View}
 */
export function createScreen({ start }) {
  const board = new Board(byId("board"));

  byId("start").onclick = () => {
    byId("board").focus(); // or a stray Space or Enter would press Start again
    start();
  };

  /**
   * @param {State} state
   * @param {State} [before]
   */
  function showResult(state, before) {
    const same = before?.id === state.id;
    if (state.over) {
      if (!same || !before.over) openResult(state, [[t("play.again"), start]]);
    } else if (same && state.won && !before.won && state.steps) {
      openResult(state, [[t("play.keep")], [t("play.again"), start]]);
    } else if (!same || !state.won || before.over) {
      closeResult();
    }
  }

  return {
    foresee(state, slide) {
      board.slide(slide);
      const score = state.score + slide.gained;
      showNumber("score", score);
      if (state.ranked && score > state.best) showNumber("best", score);
    },

    bump: (dir) => board.bump(dir),

    show(state, before, call) {
      const [foreseen, ...later] = (call?.body?.dirs && state.steps) || [];
      if (foreseen) board.spawn(foreseen.spawn);
      for (const step of later) board.play(step);
      board.show(state.board, state.id !== before?.id);
      showNumber("score", state.score);
      showNumber("best", state.best);
      byId("how").textContent = t("play.how", { goal: `${state.rules.goal}` });
      showResult(state, before);
    },

    trouble: (kind) => notify("trouble", kind ? { text: t(`play.${kind}`) } : undefined),

    note: (key, values) => notify("note", { text: t(key, values) }),
  };
}
