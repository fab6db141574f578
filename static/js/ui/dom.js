/** Finding and making elements. Strings always become text, never markup. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * `role` and `ariaLabel` and its kin become attributes: Firefox 115 ignores them as properties.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (!/^(role$|aria)/.test(name)) Object.assign(element, { [name]: value });
    else if (value != null) element.setAttribute(name.replace("aria", "aria-"), `${value}`);
  }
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

/**
 * @param {string} name for screen readers, and as a tooltip
 * @param {Node} picture
 * @param {() => unknown} onclick
 */
export const iconButton = (name, picture, onclick) =>
  make("button", { type: "button", title: name, ariaLabel: name, onclick }, picture);

/**
 * Mark a button as one that is meant to be pressed again and again.
 * @param {HTMLButtonElement} control
 */
export function repeatable(control) {
  control.dataset.repeats = "";
  return control;
}

/**
 * A tile in a line of text.
 * @param {number} value
 */
export function chip(value) {
  const tile = make("b", { className: "chip" }, `${value}`);
  tile.dataset.value = `${value}`;
  return tile;
}
