/** The linters do refuse what the oldest supported browsers lack. */

import assert from "node:assert";
import { test } from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";

const CSS = [
  "a { color: light-dark(red, blue) }",
  "a { & b { color: red } }",
  "a { @media (hover: hover) { color: red } }",
  "a:has(b) { color: red }",
  "a { grid-template-columns: subgrid }",
  "@media (width > 1px) { a { color: red } }",
];
const JS = [
  "AbortSignal.any([]);",
  "requestIdleCallback(() => {});",
  "URL.canParse('');",
  "Promise.withResolvers();",
  "document.startViewTransition();",
  "document.body.ariaLabel = '';",
  "/(?<=a)b/;",
  "/a/v;",
  "class A { static {} }",
];

for (const code of CSS) {
  test(code, async () => assert.ok((await stylelint.lint({ code })).errored));
}
for (const code of JS) {
  test(code, async () => {
    const [{ errorCount, fatalErrorCount }] = await new ESLint().lintText(code);
    assert.ok(errorCount && !fatalErrorCount);
  });
}
