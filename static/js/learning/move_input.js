/** Moves on a board that is not the game in play: by key, gamepad, swipe or button. */

/** @import {Direction, Next} from "api" */

import { t } from "../boot.js";
import { commandOf } from "../play/input/keyboard.js";
import { directionOf } from "../play/input/swipe.js";
import { make, repeatable } from "../ui/dom.js";
import { actions } from "../ui/parts.js";
import { onKeyWhileShown } from "../ui/screen_keys.js";
import { arrow } from "../ui/svg.js";

/** @type {Direction[]} */
const DIRECTIONS = ["left", "up", "down", "right"];

/**
 * @param {HTMLElement} screen takes the keys while it is shown
 * @param {HTMLElement} surface takes the swipes
 * @param {(dir: Direction) => boolean} move says whether the board takes moves just now
 * @param {Next} [next] on a board that stays as it is, to dim the directions that move nothing
 * @returns {HTMLElement} a button for each direction
 */
export function moveInput(screen, surface, move, next) {
  /** @type {PointerEvent | undefined} */
  let start;
  surface.onpointerdown = (event) => {
    start = event.isPrimary && event.button === 0 ? event : undefined;
    if (start) surface.setPointerCapture(event.pointerId);
  };
  surface.onpointerup = ({ clientX, clientY }) => {
    const dir = start && directionOf(clientX - start.clientX, clientY - start.clientY, true);
    start = undefined;
    if (dir) move(dir);
  };
  onKeyWhileShown(screen, (event) => {
    const dir = DIRECTIONS.find((one) => one === commandOf(event));
    if (dir && (event.repeat || move(dir))) event.preventDefault();
  });
  const buttons = DIRECTIONS.map((dir) => {
    const does = { ariaLabel: t(`play.${dir}`), onclick: () => void move(dir) };
    const ariaDisabled = next && `${!next[dir]}`;
    return repeatable(make("button", { type: "button", ariaDisabled, ...does }, arrow(dir)));
  });
  return actions(...buttons);
}
