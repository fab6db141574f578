/**
 * Holds the JavaScript to the browsers in package.json. Biome does all other linting.
 * Methods such as `toSorted` need types to be seen, so `lib` in tsconfig.json holds those.
 */

import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

/** The compat plugin misses most methods, so the likely ones are listed. */
const TOO_NEW = [
  "AbortSignal.any",
  "URL.canParse",
  "URL.parse",
  "Response.json",
  "document.startViewTransition",
  "screen.orientation",
  "navigator.userActivation",
].map((name) => name.split("."));
const TOO_NEW_METHODS = "checkVisibility|(show|hide|toggle)Popover|requestClose|setHTMLUnsafe";

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2022"],
  {
    settings: { lintAllEsApis: true },
    rules: {
      // Safari has these two only from 16.4.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-properties": [
        "error",
        ...TOO_NEW.map(([object, property]) => ({ object, property })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name=/^(role$|aria[A-Z])/]",
          message: "Firefox 115 has no ARIA properties. Use `make` or the attribute.",
        },
        {
          selector: `MemberExpression[property.name=/^(${TOO_NEW_METHODS})$/]`,
          message: "This is too new for the browsers in package.json.",
        },
      ],
    },
  },
];
