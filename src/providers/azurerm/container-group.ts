import { JsonNumber, type JsonObject } from "../../json/value.js";
import { isBlank, type AttributeView } from "../../model/attributes/view.js";
import type { Rule, Verb } from "../rule.js";
import { fill, since } from "../verbs.js";

/** Nothing for a container that had no port. */
function portOf(view: AttributeView, prefix: string): JsonObject[] {
  const port = view.text(`${prefix}port`);
  if (!/^[1-9]\d*$/.test(port)) return [];
  const protocol = view.text(`${prefix}protocol`).toUpperCase() || "TCP";
  return [
    new Map<string, JsonNumber | string>([
      ["port", new JsonNumber(port)],
      ["protocol", protocol],
    ]),
  ];
}

/** A container once had one port, and one command that the provider split at its spaces. */
const portsAndCommands: Verb = ({ attributes }) => {
  const values: Record<string, JsonObject[] | string[]> = {};
  for (const container of attributes.paths("container.*")) {
    const ports = portOf(attributes, `${container}.`);
    if (ports.length > 0 && isBlank(attributes.get(`${container}.ports`))) {
      values[`${container}.ports`] = ports;
    }
    const command = attributes.text(`${container}.command`);
    if (!attributes.has(`${container}.commands`)) {
      values[`${container}.commands`] = command ? command.split(" ") : [];
    }
  }
  return { values };
};

/** A group exposed every port of its containers. */
const exposedPorts: Verb = ({ attributes }) => {
  const ports = attributes.paths("container.*.ports.*").flatMap((path) => portOf(attributes, `${path}.`));
  return { values: attributes.missing({ exposed_port: ports }) };
};

export const containerGroup = (): Rule => ({
  id: "azurerm-container-group-arguments",
  types: ["azurerm_container_group"],
  since: "2.0.0",
  steps: [
    portsAndCommands,
    fill({ restart_policy: "Always" }),
    since("2.42.0", fill({ "container.*.volume.*.empty_dir": false })),
    since("2.57.0", exposedPorts),
    since("3.29.0", fill({ dns_name_label_reuse_policy: "Unsecure" })),
    since("3.71.0", fill({ sku: "Standard" })),
  ],
  summary:
    "stored its ports and commands as today's arguments have them, and what it has for later arguments",
  harm: "Without a refresh, the group is replaced",
});
