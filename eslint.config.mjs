import js from "@eslint/js";
import globals from "globals";

// What site/scripts.py can join: `import { a } from "./b.js";`, and `export` before a declaration of one name.
const NOT_JOINED = [
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportExpression",
  "ExportDefaultDeclaration",
  "ExportAllDeclaration",
  "ExportSpecifier",
  "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
  "ExportNamedDeclaration > VariableDeclaration[declarations.length>1]",
  "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!='Identifier']",
];

export default [
  { ignores: [".venv/", "output/", "dist/"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  { files: ["templates/site/scripts/**/*.js"], rules: { "no-restricted-syntax": ["error", ...NOT_JOINED] } },
];
