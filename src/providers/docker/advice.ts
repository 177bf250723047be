import { isJsonObject } from "../../json/value.js";
import { isBlank } from "../../model/attributes/view.js";
import { never } from "../advice.js";
import type { ArgumentAdvice } from "../tables.js";

const LABEL = "labels { ... }";

const wasMap = (types: string[], path: string, since: string, replacement: string): ArgumentAdvice => ({
  kind: "removed",
  types,
  path,
  since,
  replacement,
  when: (attributes) =>
    attributes.paths(path).some((one) => isJsonObject(attributes.get(one)) && !isBlank(attributes.get(one))),
  how: "It is written as blocks now, and no longer as a map.",
});

const replaced = (type: string, path: string, replacement: string): ArgumentAdvice => ({
  kind: "removed",
  types: [type],
  path,
  since: "3.0.0",
  replacement,
});

const moved = (type: string, path: string, replacement: string): ArgumentAdvice => ({
  ...replaced(type, path, replacement),
  kind: "meaning-changed",
  when: (attributes) => attributes.has(path),
});

/** A rule stores the new default, which is what the object has. */
const repaired = (type: string, path: string, since: string): ArgumentAdvice => ({
  kind: "default-changed",
  types: [type],
  path,
  since,
  when: never,
});

export const advice = (): ArgumentAdvice[] => [
  wasMap(
    ["container", "network", "secret", "service", "volume"].map((name) => `docker_${name}`),
    "labels",
    "2.7.0",
    LABEL,
  ),
  wasMap(["docker_service"], "task_spec.*.container_spec.*.labels", "2.7.0", LABEL),
  wasMap(["docker_service"], "auth", "2.12.0", "auth { ... }"),
  wasMap(["docker_service"], "task_spec.*.restart_policy", "2.12.0", "restart_policy { ... }"),
  replaced("docker_container", "networks", "networks_advanced.name"),
  replaced("docker_container", "network_alias", "networks_advanced.aliases"),
  replaced("docker_image", "pull_trigger", "pull_triggers"),
  replaced("docker_image", "build.*.path", "build.context"),
  replaced("docker_service", "task_spec.*.networks", "task_spec.networks_advanced"),
  moved("docker_container", "ip_address", "network_data[0].ip_address"),
  moved("docker_image", "latest", "image_id"),
  repaired("docker_container", "devices.*.permissions", "4.0.0"),
  repaired("docker_network", "ipam_driver", "2.6.0"),
  {
    kind: "default-changed",
    types: ["docker_container"],
    path: "network_mode",
    since: "3.1.0",
    replaces: true,
    // The old provider named no mode, and what the daemon then reports needn't be today's default.
    when: (attributes) => ["", "default"].includes(attributes.text("network_mode")),
    how: "Only a refresh tells what Docker calls it, so it is safest in `ignore_changes`.",
    snippet: ["lifecycle {", "  ignore_changes = [network_mode]", "}"],
  },
];
