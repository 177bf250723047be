import { expect, it } from "vitest";
import { convert, entry, legacy, MODERN } from "../support/states.js";

it.each([
  ["from before the argument", {}, ["configuration-must-change"]],
  [
    "with the old default",
    { "spec.0.automount_service_account_token": "false" },
    ["configuration-must-change"],
  ],
  ["with a token", { "spec.0.automount_service_account_token": "true" }, []],
  [
    "of provider 2.x without one",
    { "spec.0.automount_service_account_token": "false", "spec.0.topology_spread_constraint.#": "0" },
    [],
  ],
])("warns of the token's new default only where it replaces a pod: %s", (_, attributes, warnings) => {
  const input = legacy({
    "kubernetes_pod.a": entry({ "spec.#": "1", "spec.0.host_pid": "false", ...attributes }),
  });
  expect(convert(input, MODERN).warnings).toEqual(warnings);
});
