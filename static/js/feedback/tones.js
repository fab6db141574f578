/** The game's sounds, made from oscillators: a soft knock, a note for each tile, and two phrases. */

/** @typedef {{made: number} | {ending: "won" | "lost"}} Cue `made` is a move's largest merge, or 0 */
/** @typedef {{pitch: number, volume: number, seconds: number, delay?: number}} Note */

/** Hertz, of the tile 4. A phone's speaker gives little below this. */
const LOWEST = 330;
/** In semitones. No two notes of a pentatonic scale clash, in whatever order tiles merge. */
const SCALE = [0, 2, 4, 7, 9];
/** Higher notes than this step of the scale would be shrill. */
const HIGHEST_STEP = 13;
/** Seconds in which a note swells, or is cut short. A sudden change would be heard as a click. */
const RAMP = 0.008;
/** Seconds. Moves that come faster than this, as under a held key, are heard as one. */
const SHORTEST_GAP = 0.07;
/** Seconds. A phrase lets the last move be heard first. */
const PHRASE_DELAY = 0.2;

/** @param {number} step */
const pitchOf = (step) =>
  LOWEST * 2 ** (Math.floor(step / SCALE.length) + SCALE[step % SCALE.length] / 12);

/**
 * @param {number[]} steps
 * @param {number} pace seconds from one note to the next
 * @returns {Note[]}
 */
const phrase = (steps, pace) =>
  steps.map((step, index) => ({
    pitch: pitchOf(step),
    volume: 0.09,
    seconds: index === steps.length - 1 ? 0.9 : 0.4,
    delay: PHRASE_DELAY + index * pace,
  }));

/**
 * @param {Cue} cue
 * @returns {Note[]}
 */
function notesOf(cue) {
  if ("ending" in cue) {
    return cue.ending === "won" ? phrase([5, 7, 8, 10], 0.11) : phrase([3, 2, 0], 0.17);
  }
  if (!cue.made) return [{ pitch: pitchOf(3) / 2, volume: 0.06, seconds: 0.06 }];
  const step = Math.min(Math.log2(cue.made) - 2, HIGHEST_STEP);
  const [pitch, seconds] = [pitchOf(step), 0.2 + 0.04 * step];
  // A brief overtone makes it sound struck, like a wooden bar.
  return [
    { pitch, volume: 0.11, seconds },
    { pitch: 4 * pitch, volume: 0.015, seconds: 0.05 },
  ];
}

/** A merge's note fades out the one before it, so that notes never pile up. */
export class Tones {
  #context;
  /** @type {GainNode | undefined} */
  #ringing;
  #lastMove = { time: -Infinity, made: 0 };

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.#context = context;
  }

  /**
   * @param {Cue} cue
   * @param {number} time on the context's clock
   */
  play(cue, time) {
    if ("made" in cue) {
      const last = this.#lastMove;
      // A merge may follow a knock at once, as the knock is short and quiet.
      if (time - last.time < SHORTEST_GAP && (last.made || !cue.made)) return;
      this.#lastMove = { time, made: cue.made };
    }
    const output = new GainNode(this.#context);
    output.connect(this.#context.destination);
    for (const note of notesOf(cue)) this.#strike(note, time, output);
    if ("made" in cue && !cue.made) return;
    this.#ringing?.gain.setTargetAtTime(0, "ending" in cue ? time + PHRASE_DELAY : time, RAMP);
    this.#ringing = output;
  }

  /**
   * @param {Note} note
   * @param {number} time
   * @param {AudioNode} output
   */
  #strike({ pitch, volume, seconds, delay = 0 }, time, output) {
    const [start, end] = [time + delay, time + delay + seconds];
    const oscillator = new OscillatorNode(this.#context, { frequency: pitch });
    const envelope = new GainNode(this.#context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(volume, start + RAMP)
      .exponentialRampToValueAtTime(volume / 500, end);
    oscillator.connect(envelope).connect(output);
    oscillator.start(start);
    oscillator.stop(end);
  }
}
