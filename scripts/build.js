/**
 * Bundles static/js and static/css into static/dist, which is committed, so that running the game
 * needs no Node. The server puts a version in each address, so the names here are fixed.
 */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const DIST = "static/dist";

/** @param {import("esbuild").BuildOptions} options */
const bundle = (options) =>
  buildSync({
    bundle: true,
    minify: true,
    charset: "utf8",
    format: "esm",
    target: ["safari16", "firefox115", "chrome109"], // as browserslist in package.json
    outdir: DIST,
    ...options,
  });

/** harness/bundle.py works out the same digest, to tell without Node that the bundle is stale. */
function digestOfSources() {
  const names = readdirSync("static", { recursive: true })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => /^(js|css)\/.*\.(js|css)$/.test(name));
  const digest = createHash("sha256");
  for (const name of names.sort()) digest.update(name).update(readFileSync(`static/${name}`));
  return digest.digest("hex");
}

rmSync(DIST, { recursive: true, force: true });

// esbuild moves what two entry points share into a chunk. screens.js imports main.js, so that chunk
// is the whole first screen. The page loads it directly, and has no use for the entry point's stub.
bundle({
  entryPoints: ["static/js/main.js", "static/js/screens.js"],
  splitting: true,
  chunkNames: "board",
});
rmSync(`${DIST}/main.js`);

bundle({
  entryPoints: {
    offline: "static/js/offline/offline.js",
    screens: "static/css/screens.css",
    shared_page: "static/js/sharing/shared_page.js",
  },
});

// These travel inside the pages.
bundle({
  entryPoints: {
    base: "static/css/base.css",
    head_start: "static/js/opening/head_start.js",
    load_failure: "static/js/opening/load_failure.js",
  },
  format: "iife",
  outdir: `${DIST}/inline`,
});

bundle({
  entryPoints: ["static/js/service_worker/service_worker.js"],
  format: "iife",
  outdir: `${DIST}/worker`,
});

writeFileSync(`${DIST}/sources.sha256`, `${digestOfSources()}\n`);
