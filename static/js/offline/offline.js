/**
 * Play with no connection: the page slides and deals for itself, and notes it all in the journal.
 * This is a script of its own, which the first board does not wait for.
 */

/** @import {Direction, GameRules, NewGame} from "api" */
/** @import {Platform} from "../play/platform.js" */
/** @import {Intent, State} from "../types.js" */
/** @import {Best} from "./states.js" */

import { GAMES } from "../play/store.js";
import { Follower } from "./follower.js";
import { Journal } from "./journal.js";
import { decode, encode, MoveLog, positionOf } from "./move_log.js";
import { deal, goalOf, move } from "./rules.js";
import { Sender } from "./sender.js";
import { openingState, stateAt } from "./states.js";

const OPENING_TILES = 2;
/** The state of the game on offer. Named so, it goes when the journal's games do. */
const ASIDE = `${GAMES}aside`;
/** A lower score takes only a few seconds to make again. */
const WORTH_HAVING = 32;
/** A longer gap between two moves is a pause, and counts as this long, as on the server. */
const PAUSE_SECONDS = 30;

/** Each size and rule has a Best of its own. @param {GameRules} rules */
const bestName = ({ size, spawn }) => `best.${size}.${spawn}`;

export class Offline {
  /** The state that this tab last made, and its game's log. @type {{state: State, log: MoveLog} | undefined} */
  #latest;
  #lastMoveAt = 0;
  #platform;
  #journal;
  #sender;
  #follower;

  /**
   * @param {Platform} platform
   * @param {(entry: string) => void} note
   */
  constructor(platform, note) {
    this.#platform = platform;
    this.#journal = new Journal(platform);
    this.#sender = new Sender(this.#journal, platform, note);
    this.#follower = new Follower(platform);
  }

  /** Take note of each state that comes into view. @param {State} state */
  observe(state) {
    const { best, best_tile, rules } = state;
    this.#platform.store.set(bestName(rules), { best, best_tile });
    if (state.journal) this.#follower.stop();
    else this.#follower.follow(state, this.#latest?.log);
    if (state === this.#latest?.state) return;
    this.#latest = undefined;
    this.#journal.closeRun();
    if (!state.journal) this.#journal.tidy();
  }

  forget() {
    this.#latest = undefined;
    this.#journal.closeRun();
    this.#follower.stop();
  }

  /** @param {number} timeout */
  sendNext(timeout) {
    return this.#platform.inTurn(() => this.#sender.sendNext(timeout));
  }

  /**
   * @param {State | undefined} state
   * @param {Intent} intent
   * @param {string} [unanswered] the idempotency key of the last online request
   * @returns {State | undefined} nothing if only the server can do that
   */
  play(state, intent, unanswered) {
    if (typeof intent !== "string" && intent.path === "new") {
      const begun = this.#start(intent.body);
      if (begun && state) begun.worth_restoring = this.#putAside(state, unanswered);
      return begun;
    }
    if (!state) return undefined;
    if (typeof intent !== "string" && intent.path === "restore")
      return this.#restore(intent.body.id);
    const log = this.#logTo(state);
    const count = state.moves - log.start.moves;
    if (typeof intent === "string") return this.#move(state, log, intent, unanswered);
    if (intent.path === "redo" && count < log.text.length) {
      return this.#move(state, log, decode(log.text[count]).dir, unanswered);
    }
    const position = intent.path === "undo" && log.after(count - 1);
    if (!position) return undefined;
    const { dir, tile } = decode(log.text[count - 1]);
    const game = this.#entryFor(state, log, unanswered);
    this.#journal.add(game, count - 1, "", 0);
    const undone = move(position.cells, dir, () => tile)?.step;
    return this.#made({ ...stateAt(state, log, position, game), undone }, log);
  }

  /**
   * Start may have been a slip. A few stray moves do not push out the game that is on offer.
   * @param {State} state
   * @param {string} [unanswered]
   */
  #putAside(state, unanswered) {
    const { id, score, over, journal, worth_restoring } = state;
    if (over || score < WORTH_HAVING) return journal ? worth_restoring : null;
    const entry = this.#entryFor(state, this.#logTo(state), unanswered);
    this.#platform.store.set(ASIDE, { ...state, journal: entry, worth_restoring: null });
    return { id, score };
  }

  /** @param {string} [id] */
  #restore(id) {
    /** @type {State | undefined} */
    const state = this.#platform.store.get(ASIDE);
    if (!state?.journal || state.id !== id) return undefined;
    const log = this.#logTo(state);
    this.#journal.resume(state.journal, state.moves - log.start.moves);
    return this.#made(stateAt(state, log, positionOf(state), state.journal), log);
  }

  /** @param {NewGame} body */
  #start({ size = 4, spawn = "even", daily, board, seed, from }) {
    if (daily || board || seed || from) return undefined;
    const rules = { size, spawn, goal: goalOf(size) };
    const cells = Array(size * size).fill(0);
    for (let dealt = 0; dealt < OPENING_TILES; dealt++) {
      const [cell, value] = deal(cells, spawn, this.#platform.random);
      cells[cell] = value;
    }
    const log = new MoveLog({ cells, score: 0, moves: 0 });
    const game = this.#journal.addGame(log, 0, { rules, practice: false });
    this.#journal.add(game, 0, "", 0);
    this.#lastMoveAt = 0;
    /** @type {Best} */
    const best = this.#platform.store.get(bestName(rules)) ?? { best: 0, best_tile: 0 };
    return this.#made(openingState(game, rules, log.start, best), log);
  }

  /**
   * @param {State} state
   * @param {MoveLog} log
   * @param {Direction} dir
   * @param {string} [unanswered]
   */
  #move(state, log, dir, unanswered) {
    const count = state.moves - log.start.moves;
    // As online, a move that was undone brings the same tile again.
    const undone = count < log.text.length ? decode(log.text[count]) : undefined;
    const moved = move(state.board.flat(), dir, (cells) =>
      undone?.dir === dir ? undone.tile : deal(cells, state.rules.spawn, this.#platform.random),
    );
    if (!moved) return undefined;
    const { cells, step } = moved;
    const game = this.#entryFor(state, log, unanswered);
    const took = this.#secondsSinceLastMove();
    log.write(count, encode(step));
    this.#journal.add(game, count, encode(step), took);
    const position = { cells, score: state.score + step.gained, moves: state.moves + 1 };
    const seconds = state.seconds === null ? null : state.seconds + took;
    return this.#made({ ...stateAt(state, log, position, game), seconds, steps: [step] }, log);
  }

  #secondsSinceLastMove() {
    const [last, now] = [this.#lastMoveAt, this.#platform.now()];
    this.#lastMoveAt = now;
    return last ? Math.min(Math.max((now - last) / 1000, 0), PAUSE_SECONDS) : 0;
  }

  /** @param {State} state */
  #logTo(state) {
    if (state === this.#latest?.state) return this.#latest.log;
    const log = state.journal ? this.#journal.logOf(state.journal) : undefined;
    return log?.leadsTo(state) ? log : this.#follower.logTo(state);
  }

  /**
   * The game's entry in the journal, which its first change offline makes.
   * @param {State} state
   * @param {MoveLog} log
   * @param {string} [unanswered]
   */
  #entryFor(state, log, unanswered) {
    const { journal, id, rev, rules, moves, counts_for_best } = state;
    const entry = journal && this.#journal.entry(journal);
    if (entry && entry.start.moves === log.start.moves) return entry.name;
    // If another tab has sent and tidied away the entry meanwhile, the `rev` is no longer ours.
    const game = { rules, practice: !counts_for_best, id, ...(!journal && { rev, unanswered }) };
    return this.#journal.addGame(log, moves - log.start.moves, game);
  }

  /**
   * @param {State} state
   * @param {MoveLog} log
   */
  #made(state, log) {
    this.#latest = { state, log };
    return state;
  }
}
