/** Random play through random outages: all that the player saw arrives, and only once. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { MoveLog } from "../../static/js/offline/move_log.js";
import { move } from "../../static/js/offline/rules.js";
import { playing, ROUND, seeded, start, UNDO } from "./rig.js";

const SEEDS = Number(process.env.OUTAGE_SEEDS ?? 3);
const EVENTS = 250;

const WEATHER = [
  ["pass"],
  ["pass"],
  ["refused"],
  ["hung"],
  ["unanswered"],
  ["pass", "pass", "refused", "unanswered", "hung"],
];

const restore = ({ id }) => ({ path: "restore", body: { id } });

/** How many moves the server dealt, going by its answers in the order in which it gave them. */
function dealtByServer(answers) {
  let [count, last] = [0, { moves: 0, rev: 0 }];
  for (const { call, answer } of answers.filter(({ answer }) => answer.rev)) {
    const dealt = call.path === "moves" && !call.body.tiles && answer.id === last.id;
    if (dealt && answer.rev > last.rev) count += answer.moves - last.moves;
    last = answer;
  }
  return count;
}

async function playAtRandom(seed, rivals) {
  const chance = seeded(1000 + seed);
  const pick = (choices) => choices[Math.floor(chance() * choices.length)];
  const { browser, tab: first } = await playing({ size: 5 }, seed);
  browser.answers.push({ call: {}, answer: first.state });
  browser.latency = () => pick([10, 60, 300]);
  const open = rivals ? [first, await browser.open()] : [first];
  let at = 0;
  async function reopen(tab) {
    tab.close();
    open[at] = await browser.open({ cached: true });
  }
  function switchTabs() {
    at = 1 - at;
    open[at].game.refresh();
  }
  const actions = [
    [50, (tab) => tab.play(1, 0)],
    [4, (tab) => tab.act(pick(ROUND), pick(ROUND), pick(ROUND))],
    [8, (tab) => tab.act(UNDO)],
    [2, (tab) => tab.act({ path: "redo" })],
    [2, (tab) => tab.act(start({ size: pick([5, 6]), spawn: pick(["even", "classic"]) }))],
    [4, (tab) => tab.state.worth_restoring && tab.act(restore(tab.state.worth_restoring))],
    [8, (tab) => tab.status === "asking" && tab.game.playOffline()],
    [4, () => browser.pass(2500)],
    [6, () => Object.assign(browser, { fate: pick.bind(null, pick(WEATHER)) })],
    [3, reopen],
    [rivals ? 5 : 0, switchTabs],
    [rivals ? 2 : 0, () => browser.api("moves", { dirs: [pick(ROUND)] })],
    [rivals ? 1 : 0, () => browser.api("undo", {})],
  ].flatMap(([weight, action]) => Array(weight).fill(action));
  for (let event = 0; event < EVENTS; event++) {
    await pick(actions)(open[at]);
    await browser.pass(pick([5, 50, 200]));
  }
  await browser.mend();
  await browser.mend();
  for (const tab of open) assert.equal(tab.status, "online");
  assert.deepEqual(
    Object.keys(browser.storage).filter((key) => key.includes(".run.")),
    [],
  );
  const shown = browser.tabs.flatMap((tab) => tab.shown);
  assert(!browser.tabs.some((tab) => tab.notes.includes("play.offline_refused")));
  return { browser, tab: open[at], shown, offline: shown.filter((one) => one.journal) };
}

/** Every move that the page played was in a request that the server accepted. */
function assertAllArrived(browser, offline) {
  const accepted = new Set();
  for (const { call, answer } of browser.answers.filter(({ call }) => call.body?.tiles)) {
    if (call.path !== "moves" || answer.error) continue;
    const { from, dirs, tiles } = call.body;
    let cells = from.board.flat();
    dirs.forEach((dir, index) => {
      cells = move(cells, dir, () => tiles[index]).cells;
      accepted.add(`${cells}`);
    });
  }
  for (const { board } of offline.filter(({ steps }) => steps)) assert(accepted.has(`${board}`));
}

async function assertBestCounts(browser, shown) {
  const best = new Map();
  for (const { rules, score } of shown) {
    const kind = JSON.stringify({ size: rules.size, spawn: rules.spawn });
    best.set(kind, Math.max(best.get(kind) ?? 0, score));
  }
  for (const [kind, score] of best) {
    assert((await browser.api("new", JSON.parse(kind))).best >= score, kind);
  }
}

for (let seed = 0; seed < SEEDS; seed++) {
  test(`with one tab, every move lands once (seed ${seed})`, async () => {
    const { browser, tab, shown, offline } = await playAtRandom(seed, false);
    const games = await browser.games();
    const madeHere = offline.filter(({ steps }) => steps).length;
    const onServer = games.reduce((sum, game) => sum + game.earned.moves, 0);
    assert(madeHere > 0);
    assert.equal(onServer, dealtByServer(browser.answers) + madeHere);
    assert.deepEqual(tab.state.board, (await browser.api("state")).board);
    assertAllArrived(browser, offline);
    await assertBestCounts(browser, shown);
  });

  test(`with two tabs and another device, nothing is lost (seed ${seed})`, async () => {
    const { browser, shown, offline } = await playAtRandom(seed, true);
    assertAllArrived(browser, offline);
    for (const { id, moves, board } of await browser.games()) {
      const log = MoveLog.fromRecord(await browser.api(`games/${id}/record`));
      assert(log.leadsTo({ moves, board }));
    }
    // A game whose early moves neither side has any more can be kept only as practice.
    if (!browser.requests.some(({ body }) => body?.board)) await assertBestCounts(browser, shown);
  });
}
