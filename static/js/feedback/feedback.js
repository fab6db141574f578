/** Sound and vibration, for a player who has switched them on. The first screen sends the cues. */

/** @import {Cue} from "./tones.js" */

import { preference } from "../settings/preferences.js";
import { Tones } from "./tones.js";

/** Seconds. A note that began in the past would begin with a click. */
const LEAD = 0.01;
/** Milliseconds of silence after which the speaker is let go, to spare the battery. */
const REST_AFTER = 20_000;
/** Milliseconds of buzz and pause in turn. */
const BUZZES = { won: [30, 70, 30, 70, 80], lost: [90] };

/** Desktop browsers have `vibrate` too, with nothing to shake. */
export const canVibrate = "vibrate" in navigator && matchMedia("(any-pointer: coarse)").matches;

/** @type {{context: AudioContext, tones: Tones} | undefined} */
let speaker;
let restTimer = 0;

/** A browser lets sound begin only during a key or a tap, and a swipe counts only at its end. */
function wake() {
  if (!preference("sound")) return undefined;
  if (!speaker) {
    const context = new AudioContext();
    speaker = { context, tones: new Tones(context) };
  }
  const { context } = speaker;
  clearTimeout(restTimer);
  restTimer = setTimeout(() => context.suspend(), REST_AFTER);
  return context.resume().then(() => speaker);
}

/** The latest cue, which is the only one to be played of those that waited for the speaker. */
let waiting = /** @type {Cue | undefined} */ (undefined);

/** @param {Cue} cue */
export async function sound(cue) {
  const isAwake = speaker?.context.state === "running";
  waiting = cue;
  const awake = await wake();
  if (isAwake || waiting === cue) awake?.tones.play(cue, awake.context.currentTime + LEAD);
}

/** @param {Cue} cue */
export function vibrate(cue) {
  if (!canVibrate || !preference("vibration")) return;
  if ("ending" in cue) navigator.vibrate(BUZZES[cue.ending]);
  else if (cue.made) navigator.vibrate(6 + 2 * Math.log2(cue.made));
}

addEventListener("cue", (event) => {
  if (document.hidden) return;
  const { detail } = /** @type {CustomEvent<Cue>} */ (event);
  sound(detail);
  vibrate(detail);
});
addEventListener("touchend", wake);
