/** Screens load when they are first opened, to keep the first visit small. */

import { boot, t } from "./boot.js";
import { attempt } from "./connection.js";
import { addStyles } from "./view/dom.js";
import { notify } from "./view/notice.js";

const STYLES = ["screens", "coach", "records"];

/** @type {Promise<unknown> | undefined} */
let shared;
let failures = 0;

async function addWords() {
  const { answer } = await attempt({ path: boot.catalogue });
  if (!answer || answer.error) throw new Error("no catalogue");
  Object.assign(boot.words, answer);
}

/** The words and styles that everything beyond the first screen needs. */
function loadShared() {
  const add = (/** @type {string} */ name) =>
    addStyles(new URL(`../css/${name}.css`, import.meta.url));
  shared ??= Promise.all([addWords(), ...STYLES.map(add)]);
  return shared;
}

/**
 * Call `open` in a module of screens/.
 * @param {string} name
 * @param {...unknown} values
 */
export async function openScreen(name, ...values) {
  // A browser remembers a failed import, so another try needs another address.
  const module = import(`./screens/${name}.js${failures ? `?${failures}` : ""}`);
  const loaded = await Promise.all([module, loadShared()]).catch(() => {
    failures++;
    shared = undefined;
    notify("note", { text: t("play.not_loaded") });
  });
  loaded?.[0].open(...values);
}
