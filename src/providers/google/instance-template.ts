import type { Rule, Verb } from "../rule.js";
import { only, warn } from "../verbs.js";
import { copyLabels, pathAsId, storePlace } from "./shared.js";

const TEMPLATE = "google_compute_instance_template";

/** A self link or a relative link, which the provider compares without the API. */
const IMAGE_LINK =
  /^(?:(?:https:\/\/[^/]+\/compute\/[^/]+\/)?projects\/[^/]+\/)?global\/images\/(?:family\/)?[^/]+$/;

const warnOfShorthand = (): Verb =>
  only(
    ({ attributes, providerHas }) =>
      // A template that has been brought up to date has had its warning.
      (!attributes.text("id").startsWith("projects/") ||
        (providerHas("5.0.0") && !attributes.has("effective_labels"))) &&
      attributes
        .paths("disk.*.source_image")
        .map((path) => attributes.text(path))
        .some((image) => image !== "" && !IMAGE_LINK.test(image)),
    warn(
      "a disk's source_image is a shorthand that only the API can resolve, which fails once the image is retired",
      "Keep that exact spelling in the configuration, or the template may be replaced",
    ),
  );

/** The provider's migration stops if the two differ. The one in the block is what the template was created with. */
const alignRestart: Verb = ({ attributes }) => {
  const [outer, inner] = ["automatic_restart", "scheduling.0.automatic_restart"];
  if (attributes.blocks("scheduling").length === 0 || attributes.text(outer) === attributes.text(inner)) {
    return undefined;
  }
  return {
    values: attributes.has(inner) ? { [outer]: attributes.get(inner) } : { [inner]: attributes.get(outer) },
  };
};

/** Every change replaces a template, and the provider sees one in the missing label copies and in the short id. */
export const instanceTemplates = (): Rule[] => [
  {
    id: "google-instance-template",
    types: [TEMPLATE],
    since: "3.0.0",
    schemaVersions: [0, 1],
    steps: [
      warnOfShorthand(),
      copyLabels,
      storePlace("project"),
      pathAsId("projects/{project}/global/instanceTemplates/{name}"),
    ],
    summary: "gave the template today's id and label copies",
    harm: "The template is replaced",
  },
  {
    id: "google-instance-template-restart",
    types: [TEMPLATE],
    since: "0.1.3",
    schemaVersions: [0],
    steps: [alignRestart],
    summary: "made its two copies of automatic_restart agree",
    harm: "The provider's migration fails",
  },
];
