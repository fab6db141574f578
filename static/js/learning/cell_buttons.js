/** Buttons over a board's cells. They are one stop for Tab, and the arrow keys move among them. */

import { t } from "../boot.js";
import { cellInWords } from "../play/board/spoken.js";
import { button, make, repeatable } from "../ui/dom.js";

/** @param {(row: number, column: number) => void} onPress */
export function cellButtons(onPress) {
  const element = make("div", { className: "cells", role: "group", ariaLabel: t("setup.cells") });
  /** @type {HTMLButtonElement[]} */
  let buttons = [];
  let size = 0;

  /** @param {number} cell */
  function cellButton(cell) {
    const one = repeatable(button("", () => onPress(Math.floor(cell / size), cell % size)));
    one.tabIndex = cell ? -1 : 0;
    one.onfocus = () => {
      for (const other of buttons) other.tabIndex = other === one ? 0 : -1;
    };
    one.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[event.key];
      if (!step || event.altKey) return;
      event.preventDefault();
      buttons[cell + step]?.focus();
    };
    return one;
  }

  /** @param {number[][]} rows */
  function label(rows) {
    const values = rows.flat();
    if (rows.length !== size) {
      size = rows.length;
      buttons = values.map((_, cell) => cellButton(cell));
      element.replaceChildren(...buttons);
    }
    values.forEach((value, cell) => {
      const place = { row: Math.floor(cell / size) + 1, column: (cell % size) + 1 };
      const name = t("setup.cell", { ...place, value: cellInWords(value) });
      buttons[cell].setAttribute("aria-label", name);
    });
  }

  return { element, label };
}
