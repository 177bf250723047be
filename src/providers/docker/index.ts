import { isJsonObject, type JsonObject } from "../../json/value.js";
import { AttributeView } from "../../model/attributes/view.js";
import type { Verb } from "../rule.js";
import type { ProviderTables } from "../tables.js";
import { derive, fill, mapToBlock, renumber, since, stamp } from "../verbs.js";
import { advice } from "./advice.js";

const CONTAINER_SPEC = "task_spec.*.container_spec.*";
const MOUNT_LABELS = "mounts.*.volume_options.*.labels";

const internalPort = (port: JsonObject): number => Number(AttributeView.ofBlock(port).text("internal"));

const sortPorts: Verb = ({ attributes, schemaVersion }) => {
  const ports = attributes.blocks("ports").sort((one, other) => internalPort(one) - internalPort(other));
  return schemaVersion === 0 && ports.length > 0 ? { values: { ports } } : undefined;
};

const labelBlocks =
  (pattern: string): Verb =>
  ({ attributes }) => ({
    values: Object.fromEntries(
      attributes.paths(pattern).flatMap((path) => {
        const labels = attributes.get(path);
        if (!isJsonObject(labels)) return [];
        return [[path, Array.from(labels, ([label, value]) => new Map(Object.entries({ label, value })))]];
      }),
    ),
  });

export const docker = (): ProviderTables => ({
  rules: [
    {
      id: "docker-container-schema",
      types: ["docker_container"],
      since: "2.7.0",
      schemaVersions: [0, 1],
      // This is the work of both upgraders. They lose a set of ports, and any argument that came later.
      steps: [sortPorts, labelBlocks("labels"), labelBlocks(MOUNT_LABELS), stamp(2)],
      summary: "made blocks of its labels, and a list of its ports, at schema version 2",
      harm: "The container is replaced",
    },
    {
      id: "docker-container-defaults",
      types: ["docker_container"],
      since: "2.6.0",
      steps: [
        fill({ read_only: false, "upload.*.executable": false }),
        // These are computed now, and the old provider stored nothing for one that was not set.
        since("2.7.0", fill({ command: [], entrypoint: [], env: [] })),
        since("2.9.0", fill({ security_opts: [] })),
        since("2.11.0", fill({ stdin_open: false, tty: false })),
        // The old provider sent this for a device that had none.
        since(
          "4.0.0",
          derive("devices.*.permissions", () => "rwm"),
        ),
      ],
      summary: "stored what it was created with for the arguments that came later",
      harm: "The container is replaced",
    },
    {
      id: "docker-network-ipam-driver",
      types: ["docker_network"],
      since: "2.6.0",
      steps: [derive("ipam_driver", () => "default")],
      summary: "stored that it has Docker's default IPAM driver",
      harm: "The network is replaced",
    },
    {
      id: "docker-service-schema",
      types: ["docker_service"],
      since: "2.12.0",
      schemaVersions: [0, 1],
      // This is the work of both upgraders. The provider no longer runs the first, and misreads maps for the second.
      steps: [
        ...["labels", `${CONTAINER_SPEC}.labels`, `${CONTAINER_SPEC}.${MOUNT_LABELS}`].map(labelBlocks),
        mapToBlock("auth", "task_spec.*.restart_policy"),
        renumber("endpoint_spec.*.ports"),
        stamp(2),
      ],
      summary:
        "made blocks of its labels, auth and restart_policy, and a list of its ports, at schema version 2",
      harm: "These are lost, and the service is replaced",
    },
  ],
  advice: advice(),
});
