import { fileURLToPath } from "node:url";
import type { Subject } from "../subject.js";

/** Every plan loads the chart. */
export const CHART = fileURLToPath(new URL("helm-chart", import.meta.url));

export const helm: Subject = {
  name: "helm",
  old: [{ version: "1.3.2" }],
  today: "3.1.2",
  configuration: { kubernetes: [{ host: "http://127.0.0.1:9", token: "dummy", load_config_file: false }] },
  types: {
    helm_release: {
      values: { chart: CHART, version: "1.0.0", namespace: "default", status: "deployed", verify: false },
      never: ["repository"],
    },
  },
};
