import type { JsonObject, JsonValue } from "../../json/value.js";
import { AttributeView, isBlank } from "../../model/attributes/view.js";
import type { Rule, Verb } from "../rule.js";
import { beyondRepair, stamp } from "../verbs.js";

const KEYS = ["disk_encryption_key_raw", "disk_encryption_key_sha256"];

/** A block with those of the disk's attributes that are set, and some more. */
function blockFrom(disk: AttributeView, names: string[], more: Record<string, JsonValue> = {}): JsonObject {
  const entries = [...names.map((name) => [name, disk.get(name)] as const), ...Object.entries(more)];
  return new Map(entries.filter(([, value]) => !isBlank(value)));
}

/** The link to a disk that the configuration named. It is in the instance's own zone. */
function sourceOf(disk: AttributeView, instance: AttributeView): string {
  const zone = /^.*\/zones\/[^/]+\//.exec(instance.text("self_link"))?.[0];
  return zone === undefined || disk.text("disk") === "" ? "" : `${zone}disks/${disk.text("disk")}`;
}

function bootDisk(disk: AttributeView, instance: AttributeView): JsonObject {
  const parameters = blockFrom(disk, ["image", "type", ...(disk.text("size") === "0" ? [] : ["size"])]);
  return blockFrom(disk, ["auto_delete", "device_name", ...KEYS], {
    source: sourceOf(disk, instance),
    initialize_params: parameters.size > 0 ? [parameters] : [],
  });
}

/** What the provider's migration does with the API's help. Of the boot disk, a refresh tells the rest. */
const splitDisks: Verb = ({ attributes, schemaVersion }) => {
  const disks = attributes.blocks("disk").map((disk) => AttributeView.ofBlock(disk));
  const boot = attributes.blocks("boot_disk").length === 0 ? disks.shift() : undefined;
  const scratch = disks.filter((disk) => disk.isTrue("scratch"));
  const attached = disks.filter((disk) => !disk.isTrue("scratch"));
  const hasListOfMetadata = schemaVersion === 0 && attributes.has("metadata.0");
  if (hasListOfMetadata || attached.some((disk) => sourceOf(disk, attributes) === "")) {
    return beyondRepair(
      "only the provider's own migration can convert this instance, and it calls the API even without a refresh",
      "Plan with credentials. If the instance no longer exists, take it out with `terraform state rm`",
    );
  }
  const append = (name: string, blocks: JsonObject[]): Record<string, JsonValue> =>
    blocks.length > 0 ? { [name]: [...attributes.blocks(name), ...blocks] } : {};
  return {
    values: {
      disk: null,
      ...append("boot_disk", boot ? [bootDisk(boot, attributes)] : []),
      ...append(
        "scratch_disk",
        scratch.map((disk) => blockFrom(disk, [], { interface: "SCSI" })),
      ),
      ...append(
        "attached_disk",
        attached.map((disk) =>
          blockFrom(disk, ["device_name", ...KEYS], { source: sourceOf(disk, attributes) }),
        ),
      ),
    },
  };
};

/** Besides the disks, the migrations that the stamp skips only hash a set's keys and add an attribute that is gone. */
export const instanceDisks = (): Rule => ({
  id: "google-instance-disks",
  types: ["google_compute_instance"],
  since: "1.0.1",
  schemaVersions: [0, 1, 2, 3, 4],
  steps: [splitDisks, stamp(5)],
  summary: "made its disk blocks a boot_disk, scratch_disk and attached_disk blocks, at schema version 5",
  harm: "The provider's migration calls the API, and fails the plan if the instance is gone",
});
