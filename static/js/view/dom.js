/** Finding and making elements. Strings always become text, never markup. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [className]
 */
export const button = (label, onclick, className = "") =>
  make("button", { type: "button", onclick, className }, label);

/** @param {URL} address */
export const addStyles = (address) =>
  new Promise((onload, onerror) => {
    document.head.append(make("link", { rel: "stylesheet", href: address.href, onload, onerror }));
  });
