import js from "@eslint/js";

// Run from the root of the repository, so that it covers the examples too.
export default [
  js.configs.recommended,
  // tsc finds undefined names, and knows Node's globals.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
];
