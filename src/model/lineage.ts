import stringify from "fast-json-stable-stringify";
import { Output } from "../json/output.js";
import type { JsonValue } from "../json/value.js";
import { compactJson } from "../json/write.js";
import { createSha256 } from "../util/digest.js";
import { writeFlat } from "./attributes/flat.js";
import { decodeTyped } from "./attributes/typed.js";
import { flatInForce, type State } from "./state.js";

/**
 * A lineage for a state that has none: a UUID from the attributes of its objects and the values of its outputs.
 * Names, order, layout and the format don't count, so that a renamed or converted copy gets the same one.
 */
export function deriveLineage({ resources, outputs }: State): string {
  const digests = Array.from(outputs.values(), ({ value }) => digestOf(value));
  let hash = createSha256();
  const output = new Output((chunk) => hash.update(chunk));
  for (const { instances } of resources) {
    for (const instance of instances) {
      const flat = flatInForce(instance);
      if (!flat) {
        digests.push(digestOf(instance.typed ? decodeTyped(instance.typed) : null));
        continue;
      }
      // Flat attributes are in order already, and can be large.
      writeFlat(output, flat, 0);
      output.flush();
      digests.push(hash.digest("hex"));
      hash = createSha256();
    }
  }
  const hex = createSha256().update(digests.sort().join()).digest("hex");
  // Version 8 is the one for UUIDs that an application derives by itself.
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

function digestOf(value: JsonValue): string {
  return createSha256()
    .update(stringify(JSON.parse(compactJson(value))))
    .digest("hex");
}
