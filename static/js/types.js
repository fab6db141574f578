/** The shapes that the modules share. Only the type checker reads this file. */

/** @typedef {"left" | "right" | "up" | "down"} Direction */
/** @typedef {[number, number]} Pair */
/** @typedef {{slides: Pair[], merges: Pair[], gained: number}} Slide */
/** @typedef {Slide & {dir: Direction, spawn: Pair}} Step */
/** @typedef {{size: number, spawn: string, goal: number}} Rules */
/** @typedef {"imported" | "practice" | "second_attempt" | "late" | "coach" | "undo" | null} Unranked */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {number} rev
 * @property {Rules} rules
 * @property {number[][]} board
 * @property {number} score
 * @property {number} best
 * @property {number} moves
 * @property {boolean} won
 * @property {boolean} over
 * @property {boolean} ranked
 * @property {Unranked} unranked_because
 * @property {number} best_tile
 * @property {boolean} counts_for_best
 * @property {boolean} reviewable
 * @property {Record<Direction, Slide | null>} next
 * @property {"server" | "seed" | "board" | "daily"} origin
 * @property {string | null} daily
 * @property {boolean} daily_unplayed
 * @property {string | null} continues
 * @property {Challenge | null} challenge
 * @property {boolean} hinted
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {{id: string, score: number} | null} previous
 * @property {{id: string, score: number} | null} worth_restoring
 * @property {Step[]} [steps]
 * @property {Step} [undone]
 * @property {Hint} [hint]
 */

/**
 * `dir` is the strongest move, for autoplay. A person is shown `suggested`, which `reason` is about.
 * @typedef {{dir: Direction, suggested: Direction, reason: string}} Hint
 */

/**
 * A move that was played beside the coach's, with the rows that each leaves.
 * @typedef {{played: Direction, better: Direction, reason: string,
 *   after: {played: number[][], better: number[][]}}} Comparison
 */

/**
 * One of the player's games.
 * @typedef {{id: string, started: string, rules: Rules, daily: string | null, score: number,
 *   top_tile: number, moves: number, over: boolean, ranked: boolean, reviewable: boolean,
 *   unranked_because: Unranked, submitted: boolean, submittable: boolean, shared: boolean,
 *   won: boolean, counts_for_progress: boolean, continues: string | null,
 *   challenge: Challenge | null, imported: boolean, origin: State["origin"]}} Summary
 */

/**
 * The shared game that one sets out to beat.
 * @typedef {{token: string, score: number}} Challenge
 */

/**
 * `cause`, `row` and `cell` say why a board could not be read.
 * @typedef {{error: string, message: string, state?: State, cause?: string, row?: number,
 *   cell?: string}} Refusal
 */

/**
 * What the player wants: a direction, or the route to call.
 * @typedef {Direction | {path: string, body?: object}} Intent
 */

/**
 * A request. One without a key is a GET.
 * @typedef {object} Call
 * @property {string} path
 * @property {string} [key]
 * @property {Blob} [file] sent as it is, in place of a body
 * @property {{rev?: number, dirs?: Direction[], extend?: boolean, until_won?: boolean,
 *   name?: string, key?: string, dir?: Direction, board?: number[][], text?: string, spawn?: string}} [body]
 */

/** @typedef {{timeout?: number, signal?: AbortSignal, keepalive?: boolean}} Try */

/**
 * How one try went. Without an answer, `wait` is the milliseconds that the server asks for.
 * @typedef {{answer?: any, wait?: number, limited?: boolean}} Outcome
 */

/** @typedef {{attempt: (call: Call, how: Try) => Promise<Outcome>, newKey: () => string}} Connection */
/** @typedef {{setTimeout: (act: () => void, delay: number) => unknown}} Clock */

/**
 * All that the queue holds. It is saved as JSON.
 * @typedef {object} Pending
 * @property {Call} call the request that is being delivered
 * @property {number} confirmed how many of its directions have been answered
 * @property {number} [confirmedRev] the revision after those
 * @property {string} [gameId] the game that it was meant for
 * @property {Intent[]} waiting what comes after it
 */

export {};
