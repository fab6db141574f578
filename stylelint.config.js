/** Holds the CSS to the browsers in package.json. Biome does all other linting. */

/** A browser that lacks one of these loses nothing that matters. */
const HARMLESS = ["css-touch-action", "css-resize", "css-scrollbar"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      { ignorePartialSupport: true, ignore: HARMLESS },
    ],
    // The plugin does not know these, and lets nesting pass as partly supported.
    "function-disallowed-list": ["light-dark", "color-mix", "round", "mod", "rem", "linear"],
    "at-rule-disallowed-list": ["property", "scope", "starting-style"],
    "unit-disallowed-list": ["lh", "rlh", "cap", "rex", "rch"],
    "max-nesting-depth": 0,
    "media-feature-range-notation": "prefix",
  },
};
