import type { Subject } from "../subject.js";

export const helm: Subject = {
  name: "helm",
  old: [{ version: "1.3.2" }],
  today: "3.1.2",
  configuration: { kubernetes: [{ host: "http://127.0.0.1:9", token: "dummy", load_config_file: false }] },
  types: {},
};
