/**
 * What this browser keeps of the player's, shared by its tabs. Whatever the browser's storage will
 * not take, because it is full or blocked, is kept in memory for as long as the page is open.
 */

/** The state last shown. The first paint reads it too. */
export const SHOWN = "shown";
/** How the names of the journal's runs and games begin. A new format takes a new number. */
export const RUNS = "journal1.run.";
export const GAMES = "journal1.game.";

const OURS = "twenty48.";

export class Store {
  /** @type {Map<string, string>} */
  #inMemory = new Map();
  #storage;
  #site;

  /**
   * @param {() => Storage} storage which throws if the browser forbids it
   * @param {string} root tells apart games that share an origin
   */
  constructor(storage, root) {
    this.#storage = storage;
    this.#site = ` ${root}`;
  }

  /** Whether closing the page would lose moves. */
  get atRisk() {
    return [...this.#inMemory.keys()].some((name) => name.startsWith("journal"));
  }

  /** @param {string} name */
  itemOf(name) {
    return OURS + name + this.#site;
  }

  /**
   * @param {string} name
   * @returns {any} nothing if it is missing or damaged
   */
  get(name) {
    try {
      const text = this.#inMemory.get(name) ?? this.#storage().getItem(this.itemOf(name));
      return JSON.parse(text ?? "");
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    const text = JSON.stringify(value);
    try {
      this.#storage().setItem(this.itemOf(name), text);
      this.#inMemory.delete(name);
    } catch {
      this.#inMemory.set(name, text);
    }
  }

  /** @param {string} name */
  remove(name) {
    this.#inMemory.delete(name);
    try {
      this.#storage().removeItem(this.itemOf(name));
    } catch {
      // Blocked storage holds nothing.
    }
  }

  /** With what earlier releases stored, under names of another form. */
  clear() {
    this.#inMemory.clear();
    try {
      for (const item of Object.keys(this.#storage())) {
        const [name, site = this.#site.trim()] = item.split(" ");
        if (name.startsWith(OURS) && ` ${site}` === this.#site) this.#storage().removeItem(item);
      }
    } catch {
      // Likewise.
    }
  }

  /** In order. @param {string} start what they begin with */
  names(start = "") {
    const names = new Set(this.#inMemory.keys());
    try {
      for (const item of Object.keys(this.#storage())) {
        const isOurs = item.startsWith(OURS) && item.endsWith(this.#site);
        if (isOurs) names.add(item.slice(OURS.length, -this.#site.length));
      }
    } catch {
      // Likewise.
    }
    return [...names].filter((name) => name.startsWith(start)).sort();
  }
}
