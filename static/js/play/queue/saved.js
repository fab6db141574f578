/**
 * A copy of the queue in the browser's storage, so that it outlives a reload or a closed tab.
 *
 * Each page has an entry of its own. Another page takes a queue over by removing its entry, which
 * also tells the first page, if that is still open, to leave those moves alone.
 */

/** @import {Pending} from "../../types.js" */

export class SavedQueue {
  #written = false;
  #storage;
  #prefix;
  #name;

  /**
   * @param {() => Storage} storage which throws if the browser forbids it
   * @param {string} site tells apart games that share an origin
   * @param {string} page a name for this page, such that older ones sort first
   */
  constructor(storage, site, page) {
    this.#storage = storage;
    this.#prefix = `twenty48.queue ${site} `;
    this.#name = this.#prefix + page;
  }

  get takenByAnotherPage() {
    return this.#written && !this.#storage().getItem(this.#name);
  }

  /**
   * @param {Pending} [pending] nothing once the queue is empty
   * @param {true} [closed] tells other pages that this one will not send it
   */
  write(pending, closed) {
    this.#written = false;
    try {
      if (pending) this.#storage().setItem(this.#name, JSON.stringify({ ...pending, closed }));
      else this.#storage().removeItem(this.#name);
      this.#written = Boolean(pending);
    } catch {
      // Without storage, moves are kept for as long as the page stays open.
    }
  }

  /** @param {() => void} listener called when another page closes and leaves a queue behind */
  onLeftBehind(listener) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(this.#prefix) && newValue?.includes('"closed":true')) listener();
    });
  }

  /** @returns {Pending | undefined} the oldest queue that another page has saved */
  takeOver() {
    try {
      const storage = this.#storage();
      const names = Object.keys(storage).filter((name) => name.startsWith(this.#prefix));
      const [oldest] = names.sort();
      if (!oldest) return;
      const text = storage.getItem(oldest);
      storage.removeItem(oldest);
      const pending = JSON.parse(text ?? "");
      if (pending.call.path && Array.isArray(pending.waiting)) return pending;
    } catch {
      // There is no storage, or what it held is not a queue.
    }
  }
}
