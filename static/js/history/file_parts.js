/** Cutting a download into parts that each fit in one request. */

import { t } from "../boot.js";
import { Failure } from "../ui/requests.js";

/** The server's limit on one request. */
const MOST_BYTES = 4 * 2 ** 20;
/** So many characters are within that, and within its limit of a million moves. */
const PART_LENGTH = 1_000_000;
/** A larger file is not read at all: it would be a film, say, and could crash the tab. */
const LARGEST_DOWNLOAD = 256 * 2 ** 20;

/**
 * @param {File} file
 * @returns {Promise<{player?: object, games: ({record?: unknown} | null)[]} | undefined>} nothing
 *   unless it is a download. The server says what else it is.
 */
async function readDownload(file) {
  try {
    const found = file.size <= LARGEST_DOWNLOAD && JSON.parse(await file.text());
    return Array.isArray(found.games) ? found : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {File} file
 * @returns {Promise<{parts: Blob[], hasPlayer: boolean}>}
 */
export async function inParts(file) {
  const download = await readDownload(file);
  if (!download) {
    if (file.size > MOST_BYTES) throw new Failure(t("files.too_large"));
    return { parts: [file], hasPlayer: false };
  }
  const { player, games } = download;
  /** @type {(typeof games)[]} */
  const runs = [[]];
  let length = 0;
  for (const game of games) {
    const own = JSON.stringify(game).length;
    // The server would refuse a part that has no record in it.
    if (length && length + own > PART_LENGTH && game?.record) {
      runs.push([]);
      length = 0;
    }
    runs[runs.length - 1].push(game);
    length += own;
  }
  const parts = runs.map((run) => new Blob([JSON.stringify({ player, games: run })]));
  return { parts, hasPlayer: Boolean(player) };
}
