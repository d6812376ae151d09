import js from "@eslint/js";
import globals from "globals";

// playaid joins the site's scripts into one block. These are the names that one declares and another uses.
const SHARED = ["all", "find", "matchesIn", "quotation", "root", "setUpMenu", "setUpSearch", "setUpTables", "wordsOf"];

export default [
  { ignores: [".venv/", "output/", "dist/"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    files: ["templates/site/scripts/*.js"],
    languageOptions: { globals: Object.fromEntries(SHARED.map((name) => [name, "readonly"])) },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { varsIgnorePattern: `^(${SHARED.join("|")})$` }],
    },
  },
];
