/** A game's moves from some position on, which give every position since. Undo needs them. */

/** @import {Direction, Move} from "api" */
/** @import {Pair, State} from "../types.js" */
/** @import {Cells} from "./rules.js" */

import { DIRECTIONS, move } from "./rules.js";

/** @typedef {{cells: Cells, score: number, moves: number}} Position */

/** A position is remembered this often, so that an undo replays only a few moves. */
const CHECKPOINT_EVERY = 64;
/** A move is one character, from this one up: none of them needs escaping in JSON. */
const FIRST_CHARACTER = 256;
const LETTERS = "LRUD";

/**
 * @param {number} direction its index
 * @param {number} tile twice its cell, plus 1 for a 4
 */
const character = (direction, tile) => String.fromCharCode(FIRST_CHARACTER + 4 * tile + direction);

/** @param {Move} step */
export const encode = ({ dir, spawn: [cell, value] }) =>
  character(DIRECTIONS.indexOf(dir), 2 * cell + (value === 4 ? 1 : 0));

/**
 * @param {string} written one move
 * @returns {{dir: Direction, tile: Pair}}
 */
export function decode(written) {
  const code = written.charCodeAt(0) - FIRST_CHARACTER;
  return { dir: DIRECTIONS[code & 3], tile: [code >> 3, code & 4 ? 4 : 2] };
}

/**
 * @param {State} state
 * @returns {Position}
 */
export const positionOf = ({ board, score, moves }) => ({ cells: board.flat(), score, moves });

export class MoveLog {
  #checkpoints;

  /**
   * @param {Position} start
   * @param {string} [text] the moves since, with any that were undone and can be redone
   */
  constructor(start, text = "") {
    this.start = start;
    this.text = text;
    this.#checkpoints = [start];
  }

  /** @param {{start: {board: number[][]}, moves: string, tiles: string}} record of version 2 */
  static fromRecord({ start, moves, tiles }) {
    const written = [...moves].map((letter, index) =>
      character(LETTERS.indexOf(letter), Number.parseInt(tiles.substr(2 * index, 2), 16) - 1),
    );
    return new MoveLog({ cells: start.board.flat(), score: 0, moves: 0 }, written.join(""));
  }

  /**
   * @param {number} count of its moves
   * @returns {Position | undefined} nothing if it has no such position
   */
  after(count) {
    if (count < 0 || count > this.text.length) return undefined;
    const nearest = Math.min(Math.floor(count / CHECKPOINT_EVERY), this.#checkpoints.length - 1);
    let position = this.#checkpoints[nearest];
    for (let done = nearest * CHECKPOINT_EVERY; done < count; ) {
      const { dir, tile } = decode(this.text[done++]);
      const moved = move(position.cells, dir, () => tile);
      if (!moved) return undefined;
      const score = position.score + moved.step.gained;
      position = { cells: moved.cells, score, moves: position.moves + 1 };
      if (done % CHECKPOINT_EVERY === 0) this.#checkpoints[done / CHECKPOINT_EVERY] = position;
    }
    return position;
  }

  /** @param {State} state */
  leadsTo({ moves, board }) {
    return `${this.after(moves - this.start.moves)?.cells}` === `${board}`;
  }

  /**
   * Put in moves after so many. Any later ones go, unless these are the same as were there.
   * @param {number} count
   * @param {string} text
   */
  write(count, text) {
    if (this.text.startsWith(text, count)) return;
    this.text = this.text.slice(0, count) + text;
    this.#checkpoints.splice(Math.floor(count / CHECKPOINT_EVERY) + 1);
  }
}
