/**
 * Opens the game with no wait for the network: stale-while-revalidate for the page, and cache first
 * for its files. It answers nothing else, so the API and shared pages never pass through it.
 */

import { FRESH, LOGIN } from "../opening/queries.js";
import { cachedFile, cachedPage, revalidate } from "./cache.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const UNAUTHORIZED = 401;
const FIRST_SERVER_ERROR = 500;

/**
 * Tell a page that came from the cache if the server would have answered otherwise.
 * @param {string} clientId
 */
async function checkFor(clientId) {
  if ((await revalidate(scope)) === "same") return;
  (await worker.clients.get(clientId))?.postMessage("stale");
}

/** @param {FetchEvent} event */
async function cacheFirst(event) {
  const page = await cachedPage(scope);
  event.waitUntil(checkFor(event.resultingClientId).catch(() => {}));
  return page ?? networkFirst(event.request);
}

/** @param {Request} request */
async function networkFirst(request) {
  const answer = await fetch(request).catch(() => Response.error());
  // Some browsers ask for a password only if the challenge reaches them directly.
  if (answer.status === UNAUTHORIZED) return Response.redirect(scope + LOGIN);
  const isAway = answer.type === "error" || answer.status >= FIRST_SERVER_ERROR;
  return (isAway && (await cachedPage(scope))) || answer;
}

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  event.waitUntil(revalidate(scope));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split("#");
  if (request.method !== "GET") return;
  if (address.startsWith(`${scope}static/`)) {
    event.respondWith(cachedFile(scope, address).then((file) => file ?? fetch(request)));
  } else if (request.mode === "navigate" && address === scope) {
    event.respondWith(cacheFirst(event));
  } else if (request.mode === "navigate" && address === scope + FRESH) {
    event.respondWith(networkFirst(request));
    event.waitUntil(revalidate(scope).catch(() => {}));
  }
});
