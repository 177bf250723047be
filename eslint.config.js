import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

// Imports run down this list. The folders on one line are passes, which don't import one another.
const LAYERS = [
  ["cli"],
  ["files"],
  ["report"],
  ["index.js", "library.js", "upgrade.js", "settings.js", "api.js"],
  ["steps", "rename", "modern", "rules"],
  ["state"],
  ["attributes"],
  ["address"],
  ["json"],
  ["diagnostics"],
  ["util"],
];
const EDGE = ["cli", "files"];

function boundaryOf(layer, depth) {
  const isFile = layer.endsWith(".js");
  const above = LAYERS.slice(0, isFile ? depth : depth + 1).flat();
  const banned = above.filter((name) => name !== layer);
  const patterns = [
    { regex: `^\\.\\.?/(\\.\\./)*(${banned.join("|")})(/|$)`, message: "Imports run downwards." },
  ];
  if (EDGE.includes(layer)) {
    return {
      files: [`src/${layer}/**`],
      rules: { "no-restricted-imports": ["error", { patterns: banned.length > 0 ? patterns : [] }] },
    };
  }

  const message = "Only cli/ and files/ touch the file system, the process or the clock.";
  return {
    files: [isFile ? `src/${layer.replace(".js", ".ts")}` : `src/${layer}/**`],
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
