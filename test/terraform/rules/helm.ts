import { CHART } from "../../../scripts/sweep/providers/helm.js";
import type { Proof } from "./proof.js";

const madeUp = { release: "1.3.2" };
const RELEASE = { id: "web", name: "web", namespace: "default", chart: CHART, version: "1.0.0" };

export const helm: Proof[] = [
  { rule: "helm-release-schema", madeUp, harm: "error", detail: "version 0" },
  // A failed install has no metadata.
  { rule: "helm-release-schema", typed: { ...RELEASE, metadata: [] }, harm: "error", detail: "version 0" },
  {
    rule: "helm-release-arguments",
    old: { ...RELEASE, "set_string.#": "1", "set_string.7.name": "tag", "set_string.7.value": "1" },
    harm: "misread",
    reads: { set: [{ name: "tag", type: "string", value: "1" }] },
  },
  {
    rule: "helm-release-tiller",
    old: { ...RELEASE, status: "DEPLOYED" },
    harm: "updated",
    detail: "status",
    onlyWarns: true,
  },
];
