import { blockWith } from "../../model/attributes/edit.js";
import type { Condition, Verb } from "../rule.js";
import type { ArgumentAdvice, ProviderTables } from "../tables.js";
import { drop, fill, move, renumber, stamp, toValue, typed, warn } from "../verbs.js";

const types = ["helm_release"];

/** Helm 2 spelled a status in capitals. Helm 3 doesn't. */
const isHelm2: Condition = ({ attributes }) =>
  attributes.has("reuse") || /^[A-Z_]+$/.test(attributes.text("status"));

const mergeStrings: Verb = ({ attributes }) => {
  const strings = attributes.blocks("set_string").map((block) => blockWith(block, { type: "string" }));
  return strings.length > 0 ? { values: { set: [...attributes.blocks("set"), ...strings] } } : undefined;
};

/** The upgrader of helm 3 refuses a release without metadata, which is what a failed install leaves. */
const ensureMetadata: Verb = ({ attributes }) => {
  if (attributes.blocks("metadata").length > 0) return undefined;
  const metadata = { name: attributes.text("name"), namespace: attributes.text("namespace") };
  return { values: { metadata: toValue([metadata]) } };
};

const blockToAttribute = (path: string, replacement: string): ArgumentAdvice => ({
  kind: "removed",
  types,
  path,
  since: "3.0.0",
  replacement: `${path} = ${replacement}`,
  // Helm 3 stores `set` as helm 2 did, but its metadata is no list.
  when: (attributes) => attributes.blocks(path).length > 0 && !attributes.has("metadata.name"),
  how: "It is an attribute now, and no longer a block.",
});

export const helm = (): ProviderTables => ({
  rules: [
    {
      id: "helm-release-tiller",
      types,
      since: "1.0.0",
      when: isHelm2,
      steps: [
        warn(
          "Helm 2 installed the release, and the provider sees only those of Helm 3, so a refresh forgets it and the plan installs it again",
          "Convert it in the cluster first, with `helm 2to3 convert`",
        ),
      ],
      summary: "warned that the release must be converted to Helm 3",
      harm: "The release is installed again without a warning",
    },
    {
      id: "helm-release-arguments",
      types,
      since: "2.0.0",
      schemaVersions: [0],
      steps: [mergeStrings, drop("set_string"), move("reuse", "replace"), renumber("metadata")],
      summary: "moved set_string into set, and reuse to replace, and made metadata a list",
      harm: "The values are lost, or the provider can't read the release",
    },
    {
      id: "helm-release-schema",
      types,
      since: "2.9.0",
      schemaVersions: [0, 1],
      when: ({ schemaVersion, attributes }) => schemaVersion === 0 || attributes.isFlat,
      // The two defaults are all that the upgrader from version 0 did.
      steps: [fill({ pass_credentials: false, wait_for_jobs: false }), ensureMetadata, stamp(1), typed],
      summary: "typed its attributes at schema version 1",
      harm: "Helm 2.x loses the release's name, and 3.x refuses the release",
    },
  ],
  successors: {
    helm_repository: {
      types: [],
      how: "It managed nothing in a cluster. Give its URL as the repository of each helm_release.",
    },
  },
  advice: [
    { kind: "removed", types, path: "reuse", since: "1.0.0", replacement: "replace" },
    {
      kind: "removed",
      types,
      path: "set_string",
      since: "2.0.0",
      replacement: "set",
      how: 'Give each entry `type = "string"`.',
    },
    ...["set", "set_list", "set_sensitive"].map((path) => blockToAttribute(path, "[{ ... }]")),
    blockToAttribute("postrender", "{ ... }"),
    {
      kind: "meaning-changed",
      types,
      path: "metadata",
      since: "3.0.0",
      when: (attributes) => attributes.blocks("metadata").length > 0,
      how: "It is one object now, so `metadata[0].name` becomes `metadata.name`.",
    },
  ],
});
