/** The queries on the game's address by which the page, its worker and the server ask each other. */

/** For the server: the page without a player. */
export const CACHED = "?cached";
/** For the worker: the server's page if it can be had, and only otherwise the cached one. */
export const FRESH = "?fresh";
/** For the browser alone, as is any other query. */
export const LOGIN = "?login";
