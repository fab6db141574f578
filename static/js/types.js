/**
 * The page's own shapes. Those of the server's JSON are in "api", which `npm run types` generates
 * from its OpenAPI document. Only the type checker reads either.
 */

/** @import * as api from "api" */

/** @typedef {[number, number]} Pair */

/**
 * The game in play, with whatever the route that answered has added to it. One that the page
 * made offline names its entry in the `journal`; a stored one may have a move that is `unanswered`.
 * @typedef {api.State & Partial<api.Moved & api.Undone & api.Hinted>
 *   & {journal?: string, unanswered?: Unanswered}} State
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
 * @typedef {{path: string, idempotencyKey?: string, body?: Body, file?: Blob}} Call
 */

/** @typedef {Call<Omit<api.ManyMoves, "dirs"> & {dirs?: api.Direction[]}>} QueuedCall */

/** @typedef {{timeout?: number, signal?: AbortSignal, keepalive?: boolean}} Try */

/**
 * How one try went: without an answer, `wait` is the milliseconds that the server asks for, and
 * `intercepted` says that something else answered in its place.
 * @template Answer
 * @typedef {{answer?: Answer | Refusal, wait?: number, limited?: boolean, intercepted?: boolean}} Outcome
 */

/**
 * @typedef {object} Connection
 * @property {(call: QueuedCall, how: Try) => Promise<Outcome<State>>} attempt
 * @property {() => string} newIdempotencyKey
 */

/**
 * @typedef {object} Clock
 * @property {(act: () => void, delay: number) => number} setTimeout
 * @property {(timer: number) => void} clearTimeout
 */

/**
 * A request that got no answer, and the first thing that it would have changed.
 * @typedef {{idempotencyKey?: string, intent?: Intent}} Unanswered
 */

export {};
