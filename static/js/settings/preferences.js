/** What the player has chosen. A cookie holds it, so the server can send the right page. */

/** @import {Spawn} from "api" */
/** @import {State} from "../types.js" */

import { boot } from "../boot.js";
import { renewCookies } from "../connection.js";

const COOKIE = "twenty48_preferences=";
const YEAR = 366 * 86400;

/** The newest choices, while an answer may yet put older ones in the cookie. */
let unconfirmed = /** @type {URLSearchParams | null} */ (null);

function all() {
  if (unconfirmed) return new URLSearchParams(unconfirmed);
  const entry = document.cookie.split("; ").find((one) => one.startsWith(COOKIE));
  return new URLSearchParams(entry?.slice(COOKIE.length));
}

/** @param {string} name */
export const preference = (name) => all().get(name) ?? "";

/** @param {URLSearchParams} values */
function write(values) {
  const path = boot.root.slice(0, -1) || "/";
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing on plain HTTP
  document.cookie = `${COOKIE}${values}; path=${path}; max-age=${YEAR}; samesite=lax`;
}

/** Safari keeps a cookie that a script wrote for only a week, so the server writes it again. */
async function confirm() {
  for (let sent; unconfirmed && sent !== unconfirmed; ) {
    sent = unconfirmed;
    write(sent);
    await renewCookies();
  }
  unconfirmed = null;
}

/**
 * An empty value goes back to the default.
 * @param {string} name
 * @param {string} value
 */
export function prefer(name, value) {
  const values = all();
  if (value) values.set(name, value);
  else values.delete(name);
  const isConfirming = Boolean(unconfirmed);
  unconfirmed = values;
  if (isConfirming) write(values);
  else confirm();
}

/**
 * The rules of the game in play, unless they came with somebody else's game.
 * @param {State} [state]
 */
export const ownRules = (state) => (state?.origin === "server" ? state.rules : undefined);

/**
 * The size and spawn rule that Start uses.
 * @param {{size: number, spawn: Spawn}} [fallback]
 */
export function chosenRules(fallback = { size: 4, spawn: "even" }) {
  const size = Number(preference("size").match(/^[3-8]$/)) || fallback.size;
  const spawn = preference("spawn");
  return { size, spawn: spawn === "even" || spawn === "classic" ? spawn : fallback.spawn };
}
