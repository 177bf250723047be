import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

// Imports run down this list. The folders on one line don't import one another.
const LAYERS = [
  ["cli"],
  ["report"],
  ["run"],
  ["stores", "verify"],
  ["system"],
  ["upgrade"],
  ["providers", "statefile"],
  ["model"],
  ["json"],
  ["diagnostics"],
  ["options"],
  ["util"],
];
const EDGE = ["cli", "run", "stores", "verify", "system"];

function boundaryOf(layer, depth) {
  const above = LAYERS.slice(0, depth + 1).flat();
  const banned = above.filter((name) => name !== layer);
  const patterns = [{ regex: `^(\\.\\./)+(${banned.join("|")})/`, message: "Imports run downwards." }];
  if (EDGE.includes(layer)) {
    return {
      files: [`src/${layer}/**`],
      rules: { "no-restricted-imports": ["error", { patterns: banned.length > 0 ? patterns : [] }] },
    };
  }

  const message = "This layer is pure: it touches no file, process or clock.";
  return {
    files: [`src/${layer}/**`],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [...patterns, { regex: "^node:(?!buffer$)", message }] },
      ],
      "no-restricted-globals": [
        "error",
        ...["process", "Date", "console", "fetch"].map((name) => ({ name, message })),
      ],
      "no-restricted-properties": ["error", { object: "Math", property: "random", message }],
    },
  };
}

export default defineConfig(
  globalIgnores(["dist", ".cache"]),
  js.configs.recommended,
  { rules: { curly: ["error", "multi-line"] } },
  {
    files: ["**/*.cjs"],
    languageOptions: { sourceType: "commonjs", globals: { __dirname: "readonly", process: "readonly" } },
  },
  { files: ["**/*.ts"], extends: [tseslint.configs.strict] },
  {
    files: ["src/**/*.ts"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  LAYERS.flatMap((layers, depth) => layers.map((layer) => boundaryOf(layer, depth))),
);
