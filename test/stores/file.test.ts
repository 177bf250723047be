import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createFileStore } from "../../src/stores/file/store.js";
import { workspace } from "../support/command.js";
import { describeStore } from "./contract.js";

describeStore(
  "A file",
  () => {
    const path = workspace().path("terraform.tfstate");
    return {
      open: () => createFileStore(path, { force: false, isPrivate: false, warn: () => undefined }),
      put: (bytes) => writeFileSync(path, bytes),
      get: () => (existsSync(path) ? readFileSync(path) : undefined),
    };
  },
  { locks: true, noticesChange: true },
);
