/**
 * The page without a player, and the files that go with it. The page is stored last, so there is
 * never one without all of its files. The cache is named by the scope, since games share origins.
 */

import { CACHED } from "../opening/queries.js";

/** Only our own page has this header. It gives the address of the list of that version's files. */
const FILE_LIST = "Twenty48-Files";
/** It names the one catalogue in that list which the page needs. */
const CATALOGUE = "Twenty48-Catalogue";
/** Milliseconds. The page's answer sets cookies, and a very late one could put back old values. */
const TIMEOUT = 10000;
const LOGIN_STATUSES = [200, 401, 403];

/**
 * A browser that refuses storage is treated as one whose cache is empty.
 * @param {string} scope
 * @param {string} address
 */
const find = (scope, address) =>
  caches.match(address, { cacheName: scope, ignoreVary: true }).catch(() => undefined);

/** @param {string} scope */
export const cachedPage = (scope) => find(scope, scope);

/**
 * A page adds a query to a file's address when it tries again.
 * @param {string} scope
 * @param {string} address
 */
export const cachedFile = (scope, address) => find(scope, address.split("?")[0]);

/**
 * `addAll` stores all or none, and the digests refuse whatever a proxy sends in a file's place.
 * @param {Cache} cache
 * @param {URL} list
 * @param {string | null} catalogue
 */
async function storeFiles(cache, list, catalogue) {
  /** @type {Record<string, string>} */
  const digests = await (await fetch(list)).json();
  const files = Object.entries(digests).filter(
    ([name]) => name === catalogue || !name.startsWith("locales/"),
  );
  await cache.addAll(
    files.map(([name, integrity]) => new Request(new URL(name, list), { integrity })),
  );
}

/**
 * @param {Cache} cache
 * @param {string} scope
 * @param {URL[]} lists those of the versions to keep
 */
async function dropOtherVersions(cache, scope, lists) {
  const folders = lists.map((list) => new URL(".", list).href);
  for (const { url } of await cache.keys()) {
    const isKept = url === scope || folders.some((folder) => url.startsWith(folder));
    if (!isKept) await cache.delete(url, { ignoreVary: true });
  }
}

/**
 * Bring the cache up to date, which renews the cookies too. It rejects if the server is away.
 * @param {string} scope
 * @returns {Promise<"same" | "changed" | "login">}
 */
export async function revalidate(scope) {
  const signal = AbortSignal.timeout(TIMEOUT);
  const answer = await fetch(scope + CACHED, { redirect: "manual", signal });
  const files = answer.headers.get(FILE_LIST);
  if (!files) {
    if (answer.type === "opaqueredirect" || LOGIN_STATUSES.includes(answer.status)) return "login";
    throw new Error(`the page was answered with ${answer.status}`);
  }
  const [html, old] = [await answer.text(), await cachedPage(scope)];
  if (html === (await old?.text())) return "same";

  const cache = await caches.open(scope);
  const list = new URL(files, scope);
  const oldList = new URL(old?.headers.get(FILE_LIST) ?? files, scope);
  await storeFiles(cache, list, answer.headers.get(CATALOGUE));
  await cache.put(scope, new Response(html, { headers: answer.headers }));
  // The version before stays, for the tabs that still run it.
  if (list.href !== oldList.href) await dropOtherVersions(cache, scope, [list, oldList]);
  return "changed";
}
