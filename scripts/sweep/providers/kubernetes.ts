import type { Subject } from "../subject.js";

export const kubernetes: Subject = {
  name: "kubernetes",
  old: [{ version: "1.11.4" }],
  today: "3.1.0",
  configuration: { host: "http://127.0.0.1:9", token: "dummy", load_config_file: false },
  types: {},
};
