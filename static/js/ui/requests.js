/** Requests that a screen makes for itself, apart from the game's queue. */

/** @import {Outcome, Refusal} from "../types.js" */
/** @import {paths} from "api" */

import { boot, t } from "../boot.js";
import { attempt, newIdempotencyKey } from "../connection.js";
import { duration } from "../play/labels.js";
import { button, make } from "./dom.js";

/** Milliseconds of a rate limit that are waited out without a word. */
const LONGEST_SILENT_WAIT = 3000;
/** Seconds of a rate limit from which they are no longer counted out. */
const LONG_WAIT = 120;
/** These may wait for their turn on the server, and then take seconds for a long game. */
const SLOW_ROUTES = ["/import", "/games/{id}/review", "/games/{id}/submit", "/games/{id}/result"];
const SLOW_TIMEOUT = 120000;
/** Refusals that asking again will not change. */
const FINAL_CODES = ["not_found", "no_game", "not_possible", "like_the_coach"];

/**
 * @param {object} answer
 * @returns {answer is Refusal}
 */
const isRefusal = (answer) => "error" in answer;

/** An answer that did not come, with words for the player. */
export class Failure extends Error {
  /**
   * @param {string} words
   * @param {Refusal} [refusal] the server's, if it refused
   */
  constructor(words, refusal) {
    super(words);
    this.refusal = refusal;
    this.code = refusal?.error ?? "";
    this.isFinal = FINAL_CODES.includes(this.code);
  }
}

/**
 * For `catch`: a refusal with one of these codes is expected, and gives null.
 * @param {...string} codes
 */
export const allowing =
  (...codes) =>
  (/** @type {unknown} */ error) => {
    if (error instanceof Failure && codes.includes(error.code)) return null;
    throw error;
  };

/**
 * A refusal in the player's language. The server's own message is English, and for programs.
 * @param {Refusal} refusal
 * @param {Record<string, string>} reasons
 */
function inWords({ error, signed_out, cause, row, cell }, reasons) {
  if (`unread.${cause}` in boot.words) {
    const where = (row ? t("unread.row", { row }) : "") + (cell ? t("unread.cell", { cell }) : "");
    return where + t(`unread.${cause}`);
  }
  const entry = reasons[error] ?? (signed_out ? "devices.signed_out" : `refused.${error}`);
  return t(entry in boot.words ? entry : "refused.other");
}

/** @param {number} seconds */
const describeWait = (seconds) =>
  seconds < LONG_WAIT
    ? t("refused.too_many_requests", { count: seconds })
    : t("refused.too_much", { time: duration(seconds) });

/** @returns {Promise<boolean>} */
export const wasSignedOut = async () => (await get("/devices/list")).signed_out;

/**
 * A route's `params` fill the {blanks} in its path.
 * @template Operation
 * @typedef {object} Options
 * @property {Operation extends {parameters: {path: infer Params}} ? Params : never} [params]
 * @property {Operation extends {parameters: {query?: infer Query}} ? Query : never} [query]
 * @property {Operation extends {requestBody?: Json<infer Body>} ? Body : never} [body]
 * @property {Blob} [file] sent as it is, in place of a body
 * @property {string} [idempotencyKey] where several tries must share one
 * @property {Record<string, string>} [reasons] the catalogue entry for an error code, where the
 *   usual one says too little
 * @property {number} [patience] milliseconds of a rate limit to wait out
 */

/**
 * @template Value
 * @typedef {{content: {"application/json": Value}}} Json
 */

/**
 * What a route answers when it succeeds.
 * @template Operation
 * @typedef {Operation extends {responses: infer Responses}
 *   ? Responses[keyof Responses & 200] extends Json<infer Value> ? Value : never
 *   : never} Answer
 */

/**
 * @template {"get" | "post"} Method
 * @typedef {{[Route in keyof paths]: paths[Route] extends Record<Method, object> ? Route : never}[keyof paths]} Routes
 */

/**
 * @template Operation
 * @param {string} route
 * @param {Options<Operation>} options
 * @returns {Promise<Answer<Operation>>}
 */
async function send(route, options) {
  const { params, query, body, file, idempotencyKey } = options;
  const { reasons = {}, patience = LONGEST_SILENT_WAIT } = options;
  const filled = route.slice(1).replace(/{(\w+)}/g, (_, name) => Object(params)[name]);
  const path = query ? `${filled}?${new URLSearchParams(Object(query))}` : filled;
  const call = { path, idempotencyKey, body, file };
  const timeout = SLOW_ROUTES.includes(route) ? SLOW_TIMEOUT : undefined;
  for (;;) {
    /** @type {Outcome<Answer<Operation> & object>} */
    const { answer, limited, intercepted, wait = 0 } = await attempt(call, { timeout });
    if (limited && wait > patience) {
      throw new Failure(describeWait(Math.ceil(wait / 1000)));
    } else if (limited) {
      await new Promise((resume) => setTimeout(resume, wait));
    } else if (!answer) {
      throw new Failure(t(intercepted ? "request.intercepted" : "play.out_of_reach"));
    } else if (isRefusal(answer)) {
      // To a browser that was signed out, each of its games is merely not found.
      const gameIsGone = answer.error === "not_found" && route.startsWith("/games/");
      if (gameIsGone) answer.signed_out = await wasSignedOut();
      throw new Failure(inWords(answer, reasons), answer);
    } else {
      return answer;
    }
  }
}

/**
 * Ask a route of the OpenAPI document, which gives the types. Throws a `Failure`.
 * @template {Routes<"get">} Route
 * @param {Route} route
 * @param {Options<paths[Route]["get"]>} [options]
 */
export const get = (route, options = {}) => send(route, options);

/**
 * Like `get`, with a new Idempotency-Key unless one is given.
 * @template {Routes<"post">} Route
 * @param {Route} route
 * @param {Options<paths[Route]["post"]>} [options]
 */
export const post = (route, options = {}) =>
  send(route, { idempotencyKey: newIdempotencyKey(), ...options });

/**
 * Fill a container with what takes a request to make, or with why that failed and a way to
 * try again. A later call on the same container wins.
 * @param {HTMLElement} container
 * @param {(waiting: HTMLElement) => Promise<(Node | string)[]>} build
 */
export async function fill(container, build) {
  const waiting = make("p", { className: "empty", role: "status" }, t("request.loading"));
  if (container.contains(document.activeElement)) {
    // The button just pressed is about to go. Nothing else may take a second Enter meant for it.
    container.tabIndex = -1;
    container.focus({ preventScroll: true });
  }
  container.replaceChildren(waiting);
  const parts = await build(waiting).catch((error) => {
    if (!(error instanceof Failure)) throw error;
    const again = button(t("play.retry"), () => fill(container, build));
    return [
      make("p", { className: "empty", role: "alert" }, error.message),
      error.isFinal ? "" : again,
    ];
  });
  if (container.contains(waiting)) container.replaceChildren(...parts);
}

/** A place for `reporting` to write in. */
export const problemText = () => make("p", { className: "problem", role: "alert" });

/**
 * Wrap an action so that its failure is written in an element, and so that it cannot be started
 * again while it is under way.
 * @param {HTMLElement} place
 * @param {() => unknown} action
 */
export function reporting(place, action) {
  let underWay = false;
  return async () => {
    if (underWay) return;
    underWay = true;
    place.textContent = "";
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      place.textContent = error.message;
    } finally {
      underWay = false;
    }
  };
}
