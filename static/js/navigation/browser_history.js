/**
 * The open screens as entries in the browser's history: one for the board, then one for each
 * screen. An entry's state lists the addresses that lead to it, so a reload loses none of them.
 */

/** Stands for a confirmation. It takes an entry, so that Back declines it, but has no address. */
export const QUESTION = "(question)";

/** @type {string[]} */
let wanted = [];
/** Whether we have asked the browser to go back, and it has yet to arrive. */
let steppingBack = false;
/** @type {(() => void)[]} */
const awaitingArrival = [];

/** @param {string} address */
export const nameOf = (address) => address.split(/[/?]/)[0];

/**
 * The addresses that lead to the present entry, unless someone else made that entry.
 * @returns {string[] | undefined}
 */
export const read = () => history.state?.trail;

/**
 * @param {"pushState" | "replaceState"} how
 * @param {string[]} addresses
 */
function record(how, addresses) {
  const address = addresses.filter((one) => one !== QUESTION).at(-1);
  const board = location.pathname + location.search;
  const state = addresses.length ? { trail: addresses } : null;
  history[how](state, "", address ? `#${address}` : board);
}

/** Take a link's secret out of the address bar and the present entry. Gives it and its screen. */
export function takeSecret() {
  const [, screen, secret] = location.hash.match(/^#(join|moderator)\/(.*)/) ?? [];
  if (screen) history.replaceState(null, "", `#${screen}`);
  return { screen, secret };
}

/**
 * Make an entry that came from a link or the address bar one of ours, and give its addresses.
 * @param {string[] | null} before the screens that were open, or null if the page has just loaded
 */
export function claimEntry(before) {
  const address = location.hash.slice(1);
  if (!address) return [];
  if (!before) record("replaceState", []); // the board, for the screen to close to
  // Going to the address in view replaces its entry and adds none.
  const addresses = before?.at(-1) === address ? before : [...(before ?? []), address];
  record(before ? "replaceState" : "pushState", addresses);
  return addresses;
}

function catchUp() {
  if (steppingBack) return;
  const present = read() ?? [];
  const firstOther = present.findIndex((one, at) => nameOf(one) !== nameOf(wanted[at] ?? "#"));
  if (firstOther >= 0) {
    steppingBack = true;
    return history.go(firstOther - present.length);
  }
  const kept = wanted.slice(0, present.length);
  if (kept.join() !== present.join()) record("replaceState", kept);
  for (let depth = present.length + 1; depth <= wanted.length; depth++) {
    record("pushState", wanted.slice(0, depth));
  }
  for (const resume of awaitingArrival.splice(0)) resume();
}

/**
 * Bring the browser's history into line with these screens. Going back takes it a moment.
 * @param {string[]} addresses
 * @returns {Promise<void>}
 */
export function write(addresses) {
  wanted = addresses;
  return new Promise((resume) => {
    awaitingArrival.push(resume);
    catchUp();
  });
}

/** Call this when the entry has changed. It says whether we asked for that, not the player. */
export function absorbOwnStep() {
  if (!steppingBack) return false;
  steppingBack = false;
  catchUp();
  return true;
}
