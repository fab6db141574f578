/** What the player has chosen. A cookie holds it, so the server can send the right page. */

/** @import {Spawn} from "api" */
/** @import {State} from "../types.js" */

import { boot } from "../boot.js";

const COOKIE = "twenty48_preferences=";
const YEAR = 366 * 86400;

function all() {
  const entry = document.cookie.split("; ").find((one) => one.startsWith(COOKIE));
  return new URLSearchParams(entry?.slice(COOKIE.length));
}

/** @param {string} name */
export const preference = (name) => all().get(name) ?? "";

/**
 * An empty value goes back to the default.
 * @param {string} name
 * @param {string} value
 */
export function prefer(name, value) {
  const values = all();
  if (value) values.set(name, value);
  else values.delete(name);
  const path = boot.root.slice(0, -1) || "/";
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing on plain HTTP
  document.cookie = `${COOKIE}${values}; path=${path}; max-age=${YEAR}; samesite=lax`;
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
