/**
 * Getting one request answered, by sending it again after each failure.
 *
 * A request for moves may grow meanwhile. Each longer version is sent at once under the same
 * Idempotency-Key, and the server plays only the directions that it has not seen. So it does not
 * matter which versions are lost, repeated or overtaken, as long as the longest gets through.
 */

/** @import {QueuedCall, Clock, Connection, Outcome, Refusal, State} from "../../types.js" */

/** Browsers open six connections to a host. This leaves two for everything else. */
const MOST_IN_FLIGHT = 4;
const FIRST_PAUSE = 40;
const LONGEST_PAUSE = 400;
/** A fault in the server may pass, so it gets this many more tries before it counts as a refusal. */
const RETRIES_AFTER_FAULT = 2;

/**
 * @typedef {object} Recipient
 * @property {(state: State, length: number) => void} answered for this many directions
 * @property {(refusal: Refusal) => void} refused
 * @property {(outcome: Outcome<State>) => void} failed
 */

export class Delivery {
  /** Tries in a row that got no answer. */
  failures = 0;
  #faults = 0;
  #inFlight = 0;
  /** How many directions the longest version on its way has; -1 if it must be sent anew. */
  #sentLength = -1;
  #pausing = false;
  /** @type {Refusal | undefined} */
  #refusal;
  #stopping = new AbortController();
  #connection;
  #clock;
  #recipient;

  /**
   * @param {QueuedCall} call
   * @param {Connection} connection
   * @param {Clock} clock
   * @param {Recipient} recipient
   */
  constructor(call, connection, clock, recipient) {
    this.call = call;
    this.#connection = connection;
    this.#clock = clock;
    this.#recipient = recipient;
  }

  /** Send the request as it now stands, unless it is on its way or has to wait. */
  async send() {
    const length = this.call.body?.dirs?.length ?? 0;
    const { signal } = this.#stopping;
    const held = this.#pausing || this.#refusal || this.#inFlight >= MOST_IN_FLIGHT;
    if (signal.aborted || held || length <= this.#sentLength) return;

    this.#sentLength = length;
    this.#inFlight++;
    const outcome = await this.#connection.attempt(this.call, { signal });
    const { answer } = outcome;
    this.#inFlight--;
    if (signal.aborted) return;

    if (answer && !("error" in answer)) {
      this.failures = 0;
      this.#recipient.answered(answer, length);
    } else if (length === this.#sentLength) {
      const passing = answer?.error === "internal" && this.#faults++ < RETRIES_AFTER_FAULT;
      if (answer && !passing) this.#refusal = answer;
      else this.#retryLater(outcome);
    }
    // A refusal waits for the shorter versions, whose answers tell how much was played.
    if (this.#refusal && !this.#inFlight && !signal.aborted) this.#recipient.refused(this.#refusal);
    else this.send();
  }

  stop() {
    this.#stopping.abort();
  }

  /** @param {Outcome<State>} outcome */
  #retryLater(outcome) {
    const { wait, limited } = outcome;
    const pause = wait || Math.min(FIRST_PAUSE * 2 ** this.failures, LONGEST_PAUSE);
    const jitter = 1 + Math.random() / 4; // so that waiting pages do not all come back at once
    if (!limited) this.failures++;
    this.#sentLength = -1;
    this.#pausing = true;
    this.#clock.setTimeout(() => {
      this.#pausing = false;
      this.send();
    }, pause * jitter);
    this.#recipient.failed(outcome);
  }
}
