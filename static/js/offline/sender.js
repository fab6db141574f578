/**
 * Sending the journal, one request at a time. Each says where it goes on from, so it is safe to
 * repeat, and its run leaves the journal only once it has been answered.
 */

/** @import {Platform} from "../play/platform.js" */
/** @import {Call, Outcome, Refusal, State} from "../types.js" */
/** @import {Entry, Journal, Run} from "./journal.js" */

import { LONGEST_RUN } from "./journal.js";
import { decode, MoveLog } from "./move_log.js";
import { rowsOf } from "./rules.js";

/** The first sends a game again from its start, and the second as a new game. */
const MOST_RESCUES = 2;
/** Refusals that say that the server lacks the game, or the position to go on from. */
const LOST = ["not_possible", "not_found", "no_game"];

/**
 * @param {Entry} entry
 * @returns {Call}
 */
function opening({ name, rescues, rules: { size, spawn }, start, practice }) {
  const tiles = start.cells.flatMap((value, cell) => (value ? [[cell, value]] : []));
  // Only a game that is here from its first move can count for Best.
  const whole = !practice && !start.moves && tiles.length === 2;
  const body = whole ? { size, spawn, tiles } : { spawn, board: rowsOf(start.cells) };
  return { path: "new", idempotencyKey: `${name}.${rescues}`, body };
}

/**
 * What the server needs next, if it is to have this run.
 * @param {Entry} entry
 * @param {Run} run
 * @returns {Run}
 */
function nextPiece({ name, text, landed, sent }, run) {
  const done = sent?.name === run.name ? sent : { text: "", seconds: 0 };
  const from = run.from + done.text.length;
  if (landed < Math.min(from, text.length)) {
    const missing = text.slice(landed, Math.min(from, landed + LONGEST_RUN));
    return { name, game: name, from: landed, text: missing, seconds: 0 };
  }
  const seconds = Math.max(run.seconds - done.seconds, 0);
  return { ...run, from, text: run.text.slice(done.text.length), seconds };
}

export class Sender {
  /** Of the game last sent, so that a long one is not replayed for every run. */
  #replayed = { name: "", log: new MoveLog({ cells: [], score: 0, moves: 0 }) };
  #journal;
  #platform;
  #note;

  /**
   * @param {Journal} journal
   * @param {Platform} platform
   * @param {(entry: string) => void} note
   */
  constructor(journal, platform, note) {
    this.#journal = journal;
    this.#platform = platform;
    this.#note = note;
  }

  /**
   * @param {number} timeout
   * @returns {Promise<Outcome<State> | undefined>} nothing if there is no state to tell of
   */
  async sendNext(timeout) {
    const run = this.#journal.first;
    const entry = run && this.#journal.entry(run.game);
    if (!run || !entry) return undefined;
    if (entry.id) {
      entry.sending ??= nextPiece(entry, run);
      this.#journal.save(entry);
    }
    const call = entry.sending ? this.#request(entry, entry.sending) : opening(entry);
    /** @type {Outcome<State>} */
    const outcome = await this.#platform.attempt(call, { timeout });
    const { answer } = outcome;
    // The player may have been forgotten meanwhile, or another tab may have had its answer first.
    const untouched = JSON.stringify(this.#journal.entry(entry.name)) === JSON.stringify(entry);
    if (!answer) return outcome;
    if (!untouched) return undefined;
    if ("error" in answer) return this.#refused(entry, answer) ? undefined : outcome;
    if (entry.sending) this.#landed(entry, entry.sending, run, answer);
    else this.#opened(entry, run, answer);
    return outcome;
  }

  /**
   * @param {Entry} entry
   * @param {number} count of its moves
   */
  #cellsAfter({ name, start, text }, count) {
    if (this.#replayed.name !== name) this.#replayed = { name, log: new MoveLog(start) };
    const { log } = this.#replayed;
    let shared = 0;
    while (shared < text.length && text[shared] === log.text[shared]) shared++;
    log.write(shared, text.slice(shared));
    return log.after(count)?.cells ?? [];
  }

  /**
   * @param {Entry} entry
   * @param {Run} piece
   * @returns {Call}
   */
  #request(entry, { name, from, text, seconds, resumes }) {
    const { id, offset, rev, unanswered, rescues } = entry;
    const idempotencyKey = `${name}.${from}.${text.length}.${rescues}`;
    if (resumes) return { path: "restore", idempotencyKey, body: { id } };
    const moves = [...text].map(decode);
    const board = rowsOf(this.#cellsAfter(entry, from));
    const body = {
      dirs: moves.map(({ dir }) => dir),
      tiles: moves.map(({ tile }) => tile),
      from: { id, moves: offset + from, board, unanswered },
      rev,
      seconds,
    };
    return { path: "moves", idempotencyKey, body };
  }

  /**
   * @param {Entry} entry
   * @param {Run} run
   * @param {State} answer
   */
  #opened(entry, run, answer) {
    this.#advance({ ...entry, offset: 0 }, 0, answer);
    if (!run.from && !run.text) this.#journal.removeAnswered(run);
  }

  /**
   * @param {Entry} entry
   * @param {Run} piece
   * @param {Run} run
   * @param {State} answer
   */
  #landed(entry, piece, run, answer) {
    const landed = piece.from + piece.text.length;
    if (piece.name !== entry.name) entry.text = entry.text.slice(0, piece.from) + piece.text;
    if (piece.name === run.name) {
      const earlier = entry.sent?.name === run.name ? entry.sent.seconds : 0;
      const text = run.text.slice(0, landed - run.from);
      entry.sent = { ...run, text, seconds: earlier + piece.seconds };
    }
    this.#advance(entry, landed, answer);
    if (entry.sent && piece.name === run.name) this.#journal.removeAnswered(entry.sent);
  }

  /**
   * A `rev` lets the next run take moves back, so it is kept only if those would be this browser's.
   * @param {Entry} entry
   * @param {number} landed
   * @param {State} answer
   */
  #advance(entry, landed, answer) {
    const id = answer.landed_in ?? answer.id;
    const standsThere =
      answer.id === id &&
      answer.moves === entry.offset + landed &&
      `${answer.board}` === `${this.#cellsAfter(entry, landed)}`;
    const rev = standsThere ? answer.rev : undefined;
    this.#journal.save({ ...entry, id, rev, landed, unanswered: undefined, sending: undefined });
  }

  /**
   * @param {Entry} entry
   * @param {Refusal} refusal
   * @returns {boolean} whether it is dealt with; otherwise the fault may pass, and counts as an outage
   */
  #refused(entry, { error, signed_out }) {
    if (!LOST.includes(error) && error !== "bad_request") return false;
    if (signed_out) {
      for (let run = this.#journal.first; run; run = this.#journal.first) {
        this.#journal.removeGame(run.game);
      }
    } else if (error === "bad_request" || entry.rescues >= MOST_RESCUES) {
      this.#journal.removeGame(entry.name);
      this.#note("play.offline_refused");
    } else {
      const id = error === "not_possible" && !entry.rescues ? entry.id : undefined;
      const forgotten = { rev: undefined, unanswered: undefined, sending: undefined };
      this.#journal.save({ ...entry, ...forgotten, id, landed: 0, rescues: entry.rescues + 1 });
    }
    return true;
  }
}
