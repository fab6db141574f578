/** Applying the look that the player prefers. The server has already done so for first paint. */

import { preference } from "./preferences.js";

export function applyLook() {
  const { dataset } = document.documentElement;
  dataset.theme = preference("theme");
  dataset.speed = preference("speed");
  dataset.pad = preference("pad");
  const colour = getComputedStyle(document.body).backgroundColor;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyLook);
