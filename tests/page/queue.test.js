/** Keys on their way to a server that answers, however slowly or unevenly. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Browser, playing, ROUND, start, UNDO } from "./rig.js";

const BIG = { size: 8, seed: "queue" };
const FAULT = { answer: { error: "internal", message: "" } };

/** Page and server both have the game that these keys make. */
async function assertPlayed({ browser, tab }, dirs) {
  const other = new Browser();
  await other.api("new", BIG);
  const { board, moves } = await other.api("moves", { dirs });
  for (const state of [tab.state, await browser.api("state")]) {
    assert.deepEqual([state.board, state.moves], [board, moves]);
  }
}

const runsSent = ({ requests }) => requests.flatMap(({ body }) => (body?.dirs ? [body.dirs] : []));

test("each key is sent at once, up to four requests", async () => {
  const { browser, tab } = await playing(BIG);
  tab.act(...ROUND, ...ROUND);
  assert.deepEqual(
    runsSent(browser),
    [1, 2, 3, 4].map((count) => ROUND.slice(0, count)),
  );
  assert.equal(tab.slides, 1);
  await browser.pass(20);
  assert.deepEqual(runsSent(browser).at(-1), [...ROUND, ...ROUND]);
});

for (const seed of [0, 1, 2]) {
  test(`lost and overtaken requests play each key once, in order (seed ${seed})`, async () => {
    const game = await playing(BIG, seed);
    const { browser, tab } = game;
    browser.latency = () => 200 * browser.random();
    browser.fate = () => (browser.random() < 0.2 ? "refused" : "pass");
    const keys = Array.from({ length: 100 }, () => ROUND[Math.floor(4 * browser.random())]);
    for (const key of keys) {
      tab.act(key);
      await browser.pass(30);
    }
    await browser.mend();
    await assertPlayed(game, keys);
    assert.deepEqual(tab.refusals, []);
  });
}

test("an undo waits its turn between runs of moves", async () => {
  const game = await playing(BIG);
  game.tab.act("left", "down", UNDO, "right", "up");
  await game.browser.pass(1000);
  await assertPlayed(game, ["left", "right", "up"]);
});

test("no key is played after one that was dropped", async () => {
  const game = await playing(BIG);
  game.tab.act("left");
  await game.browser.pass(100);
  game.browser.cut(FAULT);
  game.tab.act("down", "right", UNDO, "up");
  await game.browser.pass(1000);
  await game.browser.mend();
  assert.equal(game.tab.refusals.length, 1);
  await assertPlayed(game, ["left"]);
});

test("one fault in the server costs no key", async () => {
  const game = await playing(BIG);
  game.browser.cut(FAULT);
  game.tab.act("left");
  await game.browser.pass(15);
  game.tab.act(...ROUND);
  await game.browser.mend();
  await assertPlayed(game, ["left", ...ROUND]);
});

test("a rate limit of a moment is no outage", async () => {
  const game = await playing(BIG);
  game.browser.cut({ limited: true, wait: 1000 });
  game.tab.act(...ROUND);
  await game.browser.pass(5000);
  assert.equal(game.tab.status, "online");
  await game.browser.mend();
  await assertPlayed(game, ROUND);
});

test("keys sent after the winning one are not played", async () => {
  const board = [[1024, 1024, 0, 0], ...Array(3).fill([0, 0, 0, 0])];
  const { browser, tab } = await playing({ board });
  tab.act("left", ...ROUND, ...ROUND);
  await browser.pass(1000);
  assert.equal((await browser.api("state")).moves, 1);
});

test("two presses of Start begin one game", async () => {
  const { browser, tab } = await playing(BIG);
  tab.act(start(), start());
  await browser.pass(1000);
  assert.equal(browser.requests.filter(({ path }) => path === "new").length, 1);
});

test("keys aimed at a cached board that is out of date are dropped, and counted", async () => {
  const { browser, tab: earlier } = await playing(BIG);
  earlier.close();
  await browser.api("moves", { dirs: ["up", "left"] });
  const tab = await browser.open({ cached: true });
  tab.act(...ROUND);
  await browser.pass(1000);
  assert.deepEqual(tab.refusals, [["stale", 4]]);
  await assertPlayed({ browser, tab }, ["up", "left"]);
});
