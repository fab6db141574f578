/**
 * The page's own shapes. Those of the server's JSON are in "api", which `npm run types` generates
 * from its OpenAPI document. Only the type checker reads either.
 */

/** @import * as api from "api" */

/** @typedef {[number, number]} Pair */

/**
 * The game in play, with whatever the route that answered has added to it.
 * @typedef {api.State & Partial<api.Moved & api.Undone & api.Hinted>} State
 */

/** @typedef {api.Error} Refusal */

/**
 * What the player wants: a direction, or the route to call.
 * @typedef {api.Direction
 *   | {path: "new", body: api.NewGame}
 *   | {path: "restore", body: api.Restore}
 *   | {path: "state" | "undo" | "redo" | "hint" | `replays/${string}/challenge`, body?: undefined}
 * } Intent
 */

/**
 * A request. One without an Idempotency-Key is a GET, and a file is sent as it is, in place of a body.
 * @template [Body=unknown]
 * @typedef {{path: string, key?: string, body?: Body, file?: Blob}} Call
 */

/** @typedef {Call<Omit<api.ManyMoves, "dirs"> & {dirs?: api.Direction[]}>} QueuedCall */

/** @typedef {{timeout?: number, signal?: AbortSignal, keepalive?: boolean}} Try */

/**
 * How one try went: without an answer, `wait` is the milliseconds that the server asks for.
 * @template Answer
 * @typedef {{answer?: Answer | Refusal, wait?: number, limited?: boolean}} Outcome
 */

/**
 * @typedef {object} Connection
 * @property {(call: QueuedCall, how: Try) => Promise<Outcome<State>>} attempt
 * @property {() => string} newKey
 */

/** @typedef {{setTimeout: (act: () => void, delay: number) => unknown}} Clock */

/**
 * All that the queue holds. It is saved as JSON.
 * @typedef {object} Pending
 * @property {QueuedCall} call the request that is being delivered
 * @property {number} confirmed how many of its directions have been answered
 * @property {number} [confirmedRev] the revision after those
 * @property {number} [confirmedMoves] how many moves the game had then
 * @property {string} [gameId] the game that it was meant for
 * @property {Intent[]} waiting what comes after it
 */

export {};
