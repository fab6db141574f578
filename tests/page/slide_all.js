/** For test_rules.py: reads boards as JSON, and writes what the page's rules make of each. */

import { readFileSync } from "node:fs";
import { DIRECTIONS, describeBoard, slide } from "../../static/js/offline/rules.js";

const answers = JSON.parse(readFileSync(0, "utf8")).map((cells) => {
  const { next, over, won } = describeBoard(cells);
  const slides = DIRECTIONS.map(
    (dir) =>
      next[dir] && [slide(cells, dir).cells, next[dir].slides, next[dir].merges, next[dir].gained],
  );
  return JSON.stringify([over, won, slides]);
});
process.stdout.write(answers.join("\n"));
