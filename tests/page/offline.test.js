/** What an outage does, case by case. */

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Browser, playing, ROUND, start, UNDO } from "./rig.js";

const RANKED = { size: 6 };
const PRACTICE = { size: 6, seed: "offline" };

/** A game with five moves made online and eleven offline. */
async function inOutage(body = RANKED, fate = "refused") {
  const { browser, tab } = await playing(body);
  await tab.play(5);
  browser.cut(fate);
  await tab.goOffline();
  await tab.play(10);
  assert.deepEqual([tab.status, tab.state.moves], ["offline", 16]);
  return { browser, tab };
}

/** The network comes back, and the server then has the game that was in view. */
async function arrives({ browser, tab }) {
  const { board, moves, score } = tab.state;
  await browser.mend();
  const state = await browser.api("state");
  assert.deepEqual([state.board, state.moves, state.score], [board, moves, score]);
  assert.deepEqual([tab.status, tab.state.id, tab.state.rev], ["online", state.id, state.rev]);
  assert(!Object.keys(browser.storage).some((key) => key.includes("journal")));
  return state;
}

describe("the question", () => {
  for (const [body, cost] of [
    [RANKED, "ranked"],
    [{ daily: true }, "daily"],
  ]) {
    test(`a ${cost} game asks after two seconds, and waiting costs nothing`, async () => {
      const { browser, tab } = await playing(body);
      browser.cut();
      await tab.play(19);
      assert.equal(tab.status, "online");
      await tab.play(81);
      assert.deepEqual([tab.status, tab.trouble.cost, tab.slides], ["asking", cost, 1]);
      await browser.mend();
      assert.deepEqual([tab.status, tab.state.moves, tab.state.ranked], ["online", 1, true]);
    });
  }

  test("any other game just goes on, with the one move that was seen", async () => {
    const { browser, tab } = await playing(PRACTICE);
    browser.cut();
    tab.act(...ROUND, ...ROUND);
    await browser.pass(2000);
    assert.deepEqual([tab.status, tab.state.moves], ["offline", 1]);
    assert.equal((await arrives({ browser, tab })).standing, "practice");
  });

  test("a slide that was seen outlives the page", async () => {
    const { browser, tab: closed } = await playing(RANKED);
    browser.cut();
    await closed.play(3, 1000);
    closed.close();
    const tab = await browser.open({ cached: true });
    await browser.mend();
    assert.deepEqual([tab.state.moves, tab.state.ranked], [1, true]);
  });

  for (const [fate, refusals] of [
    ["unanswered", []],
    ["refused", [["stale", 1]]],
  ]) {
    test(`a move that was ${fate} is reported only if it did not land`, async () => {
      const { browser, tab } = await playing(RANKED);
      const [seen, other] = ROUND.filter((dir) => tab.state.next[dir]);
      browser.cut(fate);
      tab.act(seen);
      await browser.pass(3000);
      await browser.api("moves", { dirs: [other, ...ROUND] });
      await browser.mend();
      assert.deepEqual(tab.refusals, refusals);
    });
  }
});

describe("offline", () => {
  test("undo reaches back to the first move, though this page saw none of them", async () => {
    const browser = new Browser();
    const { board } = await browser.api("new", PRACTICE);
    const { moves } = await browser.api("moves", { dirs: Array(25).fill(ROUND).flat() });
    const tab = await browser.open();
    await browser.pass(2000);
    browser.cut();
    await tab.goOffline();
    tab.act(...Array(moves + 1).fill(UNDO));
    assert.deepEqual([tab.state.board, tab.state.can_undo], [board, false]);
    tab.act({ path: "redo" });
    assert.equal((await arrives({ browser, tab })).moves, 1);
  });

  test("a score that was undone counts for Best", async () => {
    const game = await inOutage();
    const { score } = game.tab.state;
    game.tab.act(...Array(14).fill(UNDO));
    assert.equal((await arrives(game)).best, score);
  });

  test("games of every size and rule are played to their end, or for long", async () => {
    const game = await inOutage();
    const scores = [game.tab.state.score];
    for (const size of [3, 4, 5, 6, 7, 8]) {
      game.tab.act(start({ size, spawn: size % 2 ? "classic" : "even" }));
      await game.tab.play(300, 0);
      assert(game.tab.state.over || size > 3);
      scores.unshift(game.tab.state.score);
    }
    await arrives(game);
    const games = await game.browser.games();
    assert.deepEqual(
      games.map(({ score, standing }) => [score, standing]),
      scores.map((score) => [score, "casual"]),
    );
  });

  test("a Start that was a slip can be taken back", async () => {
    const game = await inOutage();
    await game.tab.play(30);
    const { id, board } = game.tab.state;
    game.tab.act(start(), start());
    game.tab.act({ path: "restore", body: { id: game.tab.state.worth_restoring.id } });
    assert.deepEqual(game.tab.state.board, board);
    assert.equal((await arrives(game)).id, id);
  });

  test("what needs the server says so, and is not done later", async () => {
    const game = await inOutage();
    game.tab.act({ path: "hint" }, start({ daily: true }));
    assert.deepEqual(game.tab.notes, ["play.needs_server", "play.needs_server"]);
    assert.equal((await arrives(game)).hinted, false);
  });
});

describe("afterwards", () => {
  test("moves that landed unseen give way to those that were seen", async () => {
    const { browser, tab } = await playing(PRACTICE);
    browser.cut("unanswered");
    tab.act(...ROUND);
    await browser.pass(2100);
    await tab.play(5);
    assert.equal((await arrives({ browser, tab })).continues, null);
  });

  for (const lingers of [0, 10, 20, 40, 100]) {
    test(`a page takes over from one that had the network back for ${lingers} ms`, async () => {
      const { browser, tab: old } = await inOutage();
      const tab = await browser.open({
        async meanwhile() {
          browser.fate = () => "pass";
          old.game.refresh();
          await browser.pass(lingers);
          old.close();
        },
      });
      await browser.pass(100);
      assert.deepEqual(tab.state.board, old.state.board);
      await tab.play(1);
      assert.deepEqual([tab.state.moves, tab.notes, tab.refusals], [17, [], []]);
    });
  }

  test("the server deals again for a player who never pauses", async () => {
    const { browser, tab } = await inOutage();
    browser.latency = () => 300;
    browser.fate = () => "pass";
    await tab.play(100);
    assert.deepEqual([tab.status, tab.state.journal], ["online", undefined]);
  });

  for (const [elsewhere, paths] of [
    ["went on", ["moves"]],
    ["was taken back and went on", ["undo", "undo", "undo", "moves"]],
  ]) {
    test(`a game that ${elsewhere} on another device is kept both ways`, async () => {
      const game = await inOutage();
      let other;
      for (const path of paths) {
        other = await game.browser.api(path, path === "moves" ? { dirs: ["up", ...ROUND] } : {});
      }
      assert.equal((await arrives(game)).continues, other.id);
      assert.deepEqual((await game.browser.api(`games/${other.id}`)).board, other.board);
    });
  }

  test("with its cookie lost, the whole game arrives and counts", async () => {
    const game = await inOutage();
    game.browser.cookie = "";
    const { best, score } = await arrives(game);
    assert.equal(best, score);
  });

  test("a browser that was signed out keeps and sends nothing", async () => {
    const { browser, tab } = await inOutage();
    const { id } = tab.state;
    browser.cut({ answer: { error: "no_game", message: "", signed_out: true } });
    while (tab.status !== "online") await browser.pass(10);
    browser.cookie = "";
    await browser.mend();
    assert(tab.notes.includes("play.signed_out"));
    assert.deepEqual(await browser.games(), []);
    assert(!JSON.stringify(browser.storage).includes(id));
  });

  test("forgetting the player leaves only what other sites have stored", async () => {
    const { browser, tab } = await inOutage();
    const others = ["other", "twenty48.shown /elsewhere/"];
    for (const key of [...others, "twenty48.wins", "twenty48.queue / 1 1"]) {
      browser.storage[key] = "{}";
    }
    tab.game.forget();
    await browser.mend();
    assert.deepEqual(Object.keys(browser.storage), others);
  });

  test("full storage is admitted, and loses nothing while the page is open", async () => {
    const game = await inOutage();
    assert.equal(game.tab.trouble.atRisk, false);
    game.browser.storageFull = true;
    game.tab.act(UNDO);
    await game.tab.play(10);
    assert.equal(game.tab.trouble.atRisk, true);
    await arrives(game);
  });

  test("moves that the server refuses are reported, and hold up no other game", async () => {
    const game = await inOutage();
    const key = Object.keys(game.browser.storage).find((one) => one.includes(".run."));
    game.tab.act(start());
    await game.tab.play(5);
    const run = JSON.parse(game.browser.storage[key]);
    game.browser.storage[key] = JSON.stringify({ ...run, text: run.text[0].repeat(99) });
    await arrives(game);
    assert.deepEqual(game.tab.notes, ["play.offline_refused"]);
  });

  test("two tabs that each played their own way both arrive", async () => {
    const { browser, tab: first } = await playing(RANKED);
    const second = await browser.open();
    browser.cut();
    const ways = ROUND.filter((dir) => first.state.next[dir]);
    const boards = [];
    first.act(ways[0]);
    second.act(ways[1]);
    await browser.pass(2100);
    for (const tab of [first, second]) {
      tab.game.playOffline();
      await tab.play(5);
      boards.push(`${tab.state.board}`);
    }
    await browser.mend();
    const games = await browser.games();
    assert.deepEqual(games.map(({ board }) => `${board}`).sort(), boards.sort());
  });
});
