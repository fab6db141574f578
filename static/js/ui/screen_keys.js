/** Keys for a screen. They work wherever the focus is, for as long as the screen is in the page. */

/** @type {WeakMap<Element, (event: KeyboardEvent) => void>} */
const handlers = new WeakMap();

/**
 * @param {HTMLElement} element
 * @param {(event: KeyboardEvent) => void} handler
 */
export function onKeyWhileShown(element, handler) {
  element.dataset.keys = "";
  handlers.set(element, handler);
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const shown = document.querySelector("[data-keys]");
  if (shown) handlers.get(shown)?.(event);
});
