import assert from "node:assert/strict";
import { test } from "node:test";
import { deal } from "../../static/js/offline/rules.js";
import { seeded } from "./rig.js";

const DEALS = 20_000;

for (const [spawn, fours] of [
  ["even", 0.5],
  ["classic", 0.1],
]) {
  test(`${spawn} deals evenly to the empty cells, with its share of fours`, () => {
    const random = seeded(0);
    const tiles = Array.from({ length: DEALS }, () =>
      deal([0, 2, 0, 4, 8, 0, 2, 4, 0], spawn, random),
    );
    const isShare = (share, test) => Math.abs(tiles.filter(test).length / DEALS - share) < 0.015;
    for (const empty of [0, 2, 5, 8]) assert(isShare(1 / 4, ([cell]) => cell === empty));
    assert(isShare(fours, ([, value]) => value === 4));
    assert(isShare(1 - fours, ([, value]) => value === 2));
  });
}
