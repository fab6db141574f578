/** A rate limit that lasts, such as the one on bytes stored in a day. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { playing, start } from "./rig.js";

const HOUR = 3_600_000;

/** Like the limit on stored bytes, this refuses a new game and lets a probe through. */
async function refusedStart(body) {
  const { browser, tab } = await playing(body);
  const ends = browser.now + HOUR;
  browser.fate = ({ path }) =>
    path === "new" && browser.now < ends ? { limited: true, wait: ends - browser.now } : "pass";
  tab.act(start({ size: 5 }));
  await browser.pass(100);
  return { browser, tab };
}

test("the page names the limit at once, and asks nothing until it ends", async () => {
  const { browser, tab } = await refusedStart({});
  assert.deepEqual([tab.status, tab.trouble.limitedFor], ["asking", HOUR]);
  const asked = browser.requests.length;
  await browser.pass(HOUR / 2);
  assert.equal(browser.requests.length, asked);
  await browser.pass(HOUR);
  assert.deepEqual([tab.status, tab.trouble.limitedFor, tab.state.rules.size], ["online", 0, 5]);
});

test("what is played meanwhile arrives when the limit ends", async () => {
  const { browser, tab } = await refusedStart({ seed: "limited" });
  await tab.play(10);
  assert.deepEqual([tab.status, tab.trouble.limitedFor], ["offline", HOUR]);
  const { board } = tab.state;
  await browser.pass(2 * HOUR);
  assert.deepEqual([tab.status, (await browser.api("state")).board], ["online", board]);
});
