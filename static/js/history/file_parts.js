/** Cutting an export that is too large for one request into parts. */

import { t } from "../boot.js";
import { Failure } from "../ui/requests.js";

/** The server's limits on one request. */
const MOST_BYTES = 4 * 2 ** 20;
const MOST_MOVES = 1_000_000;
/** With the longest seeds and the most moves, so many games still fit in MOST_BYTES. */
const MOST_GAMES = 1500;
/** A larger file is not read at all: it would be a film, say, and could crash the tab. */
const LARGEST_EXPORT = 256 * 2 ** 20;

/**
 * @typedef {{started: string, record: {moves: string} | null}} Listed
 * @typedef {object} Part
 * @property {number} games
 * @property {(beside: string[]) => Blob} body given the ids that the earlier parts were answered
 */

/** @param {Listed} game */
const movesOf = ({ record }) => record?.moves.length ?? 0;

/**
 * @param {File} file
 * @returns {Promise<Listed[]>} none unless it is an export. The server says what else it is.
 */
async function listedIn(file) {
  try {
    /** @type {{games: Listed[]}} */
    const { games } = JSON.parse(await file.text());
    const whole = games.every(({ record }) => record === null || typeof record.moves === "string");
    return whole ? games.map(({ started, record }) => ({ started, record })) : [];
  } catch {
    return [];
  }
}

/** @param {Listed[]} games */
function cut(games) {
  /** @type {Listed[][]} */
  const runs = [];
  let moves = Number.POSITIVE_INFINITY;
  for (const game of games) {
    if (moves + movesOf(game) > MOST_MOVES || runs[runs.length - 1].length === MOST_GAMES) {
      runs.push([]);
      moves = 0;
    }
    runs[runs.length - 1].push(game);
    moves += movesOf(game);
  }
  return runs;
}

/**
 * The parts in the file's order, and how many games are in none: those without moves (`secret`),
 * and those too long for any request (`left`).
 * @param {File} file
 * @returns {Promise<{parts: Part[], secret: number, left: number}>}
 */
export async function inParts(file) {
  const listed = file.size <= LARGEST_EXPORT ? await listedIn(file) : [];
  const moves = listed.reduce((sum, game) => sum + movesOf(game), 0);
  if (file.size <= MOST_BYTES && moves <= MOST_MOVES) {
    return { parts: [{ games: listed.length, body: () => file }], secret: 0, left: 0 };
  }
  if (!listed.length) throw new Failure(t("files.too_large"));
  const played = listed.filter(movesOf);
  const fitting = played.filter((game) => movesOf(game) <= MOST_MOVES);
  return {
    parts: cut(fitting).map((games) => ({
      games: games.length,
      body: (beside) => new Blob([JSON.stringify({ games, beside })]),
    })),
    secret: listed.length - played.length,
    left: played.length - fitting.length,
  };
}
