/** A player's name, which a browser must not translate, and whose script may run either way. */

import { t } from "../boot.js";
import { make } from "./dom.js";

/** @param {string} name */
export const playerName = (name) => make("bdi", { translate: false }, name);

/**
 * A catalogue entry with a {{name}} in it.
 * @param {string} entry
 * @param {string} name
 */
export function withName(entry, name) {
  const [before, after] = t(entry, { name: "\0" }).split("\0");
  return make("span", {}, before, playerName(name), after);
}
