/**
 * The rules of the game, for when the server cannot be reached. The server stays the judge:
 * tests/page/test_rules.py holds this to the Python engine.
 */

/** @import {Direction, Move, Slide, Spawn} from "api" */
/** @import {Pair} from "../types.js" */

/** @typedef {number[]} Cells a board row by row, with 0 for an empty cell */

/** @type {Direction[]} */
export const DIRECTIONS = ["left", "right", "up", "down"];

const SHARE_OF_FOURS = { even: 0.5, classic: 0.1 };

/** @param {number} size */
export const goalOf = (size) => (size === 3 ? 256 : 2048);

/** @param {Cells} cells */
export function rowsOf(cells) {
  const size = Math.sqrt(cells.length);
  return Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
}

/**
 * @param {Cells} before
 * @param {Direction} dir
 * @returns {{cells: Cells, slide: Slide} | undefined} nothing if no tile moves
 */
export function slide(before, dir) {
  const size = Math.sqrt(before.length);
  const [firstWall, nextLine, away] = {
    left: [0, size, 1],
    right: [size - 1, size, -1],
    up: [0, 1, size],
    down: [size * (size - 1), 1, -size],
  }[dir];
  const cells = before.map(() => 0);
  /** @type {Slide} */
  const result = { slides: [], merges: [], gained: 0 };
  for (let line = 0; line < size; line++) {
    const wall = firstWall + line * nextLine;
    let target = wall - away;
    let mergeable = 0; // the tile at `target`, unless a merge made it
    for (let place = 0; place < size; place++) {
      const source = wall + place * away;
      const value = before[source];
      if (!value) continue;
      if (value === mergeable) {
        result.merges.push([target, 2 * value]);
        result.gained += 2 * value;
        mergeable = 0;
      } else {
        target += away;
        mergeable = value;
      }
      cells[target] += value;
      if (target !== source) result.slides.push([source, target]);
    }
  }
  return result.slides.length ? { cells, slide: result } : undefined;
}

/**
 * A new tile for one of the empty cells.
 * @param {Cells} cells
 * @param {Spawn} spawn
 * @param {() => number} random from 0 up to 1
 * @returns {Pair}
 */
export function deal(cells, spawn, random) {
  const empty = cells.flatMap((value, cell) => (value ? [] : [cell]));
  return [empty[Math.floor(random() * empty.length)], random() < SHARE_OF_FOURS[spawn] ? 4 : 2];
}

/**
 * @param {Cells} before
 * @param {Direction} dir
 * @param {(cells: Cells) => Pair} tileFor the board after the slide
 * @returns {{cells: Cells, step: Move} | undefined} nothing if the rules forbid it
 */
export function move(before, dir, tileFor) {
  const slid = slide(before, dir);
  if (!slid) return undefined;
  const spawn = tileFor(slid.cells);
  const [cell, value] = spawn;
  if (slid.cells[cell] !== 0) return undefined;
  slid.cells[cell] = value;
  return { cells: slid.cells, step: { ...slid.slide, dir, spawn } };
}

/**
 * The fields of a state that follow from its board.
 * @param {Cells} cells
 */
export function describeBoard(cells) {
  const [left, right, up, down] = DIRECTIONS.map((dir) => slide(cells, dir)?.slide ?? null);
  const board = rowsOf(cells);
  return {
    board,
    next: { left, right, up, down },
    over: !(left || right || up || down),
    won: Math.max(...cells) >= goalOf(board.length),
  };
}
