/** Applying the look that the player prefers. The server has already done so for first paint. */

import { boot } from "../boot.js";
import { preference } from "./preferences.js";

const PARTS = ["theme", "speed", "pad"];
const otherTabs = new BroadcastChannel(`twenty48.look ${boot.root}`);

const preferredLook = () => Object.fromEntries(PARTS.map((name) => [name, preference(name)]));

export function applyLook(look = preferredLook()) {
  Object.assign(document.documentElement.dataset, look);
  const colour = getComputedStyle(document.body).backgroundColor;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
}

/** The message carries the look, since another tab may not see the new cookie yet. */
export function applyLookInAllTabs() {
  applyLook();
  otherTabs.postMessage(preferredLook());
}

otherTabs.onmessage = (/** @type {MessageEvent} */ { data }) => applyLook(data);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => applyLook());
