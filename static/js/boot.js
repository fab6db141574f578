/** What the server put in the page, and the words to say things in. */

/** @import {State} from "./types.js" */

/**
 * @type {{root: string, language: string, words: Record<string, string>,
 *   languages: Record<string, string>, catalogue: string,
 *   state?: State, lost?: boolean, signed_out?: boolean, away?: boolean, cached?: boolean,
 *   shared?: {token: string, moves: number}}}
 */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");

const plurals = new Intl.PluralRules(boot.language);

/**
 * A catalogue entry with its {{blanks}} filled. A `count`, or else a `score`, picks the plural form.
 * @param {string} entry
 * @param {Record<string, string | number>} [values]
 */
export function t(entry, values = {}) {
  const { words } = boot;
  const form = plurals.select(Number(values.count ?? values.score));
  const text = words[entry] ?? words[`${entry}_${form}`] ?? words[`${entry}_other`] ?? entry;
  return text.replace(/{{(\w+)}}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? value.toLocaleString(boot.language) : value;
  });
}
