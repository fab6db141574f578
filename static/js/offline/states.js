/** States as the server would give them, for games that the page is playing itself. */

/** @import {GameRules} from "api" */
/** @import {State} from "../types.js" */
/** @import {MoveLog, Position} from "./move_log.js" */

import { describeBoard } from "./rules.js";

/** @typedef {Pick<State, "best" | "best_tile">} Best */

const REVIEWED_SIZE = 4;
/** The previous game is offered until the new one has this many moves. */
const OFFER_MOVES = 10;

/**
 * A game at a position of its log.
 * @param {State} before
 * @param {MoveLog} log
 * @param {Position} position
 * @param {string} journal the name of the game's entry
 * @returns {State}
 */
export function stateAt(before, { start, text }, { cells, score, moves }, journal) {
  const { steps, undone, hint, unanswered, ...game } = before;
  const board = describeBoard(cells);
  const counts = game.counts_for_best;
  return {
    ...game,
    ...board,
    journal,
    score,
    moves,
    best: counts ? Math.max(game.best, score) : game.best,
    best_tile: counts && moves ? Math.max(game.best_tile, ...cells) : game.best_tile,
    standing: counts ? "casual" : "practice",
    ranked: false,
    unranked_because: game.unranked_because ?? "offline",
    worth_restoring: game.journal && moves < OFFER_MOVES ? game.worth_restoring : null,
    submittable: false,
    reviewable: board.over && game.rules.size === REVIEWED_SIZE,
    can_undo: moves > start.moves,
    can_redo: moves < start.moves + text.length,
  };
}

/**
 * @param {string} journal the name of the game's entry, which is its id until it has arrived
 * @param {GameRules} rules
 * @param {Position} position
 * @param {Best} best
 * @returns {State}
 */
export const openingState = (journal, rules, { cells }, best) => ({
  ...describeBoard(cells),
  ...best,
  journal,
  id: journal,
  game_id: journal,
  rev: 0,
  rules,
  origin: "server",
  challenge: null,
  continues: null,
  daily: null,
  score: 0,
  moves: 0,
  standing: "casual",
  ranked: false,
  unranked_because: "offline",
  counts_for_best: true,
  reviewable: false,
  submittable: false,
  seconds: 0,
  splits: {},
  hinted: false,
  can_undo: false,
  can_redo: false,
  worth_restoring: null,
});
