// Writes src/providers/catalogue/catalogue.json from the schemas of the real providers.
import { writeFileSync } from "node:fs";
import stringify from "fast-json-stable-stringify";
import { officialSource } from "../src/model/address/source.js";
import type { FrameworkType, ProviderCatalogue, Shape } from "../src/providers/catalogue/catalogue.js";
import { parseTypeSchema, type TypeSchema } from "../src/providers/schema-block.js";
import { hasReached } from "../src/util/version.js";
import { typeSchemas } from "./provider-schemas.js";

interface Plan {
  /** The releases to read, oldest first: the last for Terraform 0.11, each that changed a schema version, the latest. */
  readonly releases: readonly string[];
  /** The release that moved the provider, or each of these types, to the plugin framework. */
  readonly framework: string | Readonly<Record<string, string>>;
  /** Types that look like framework types, though a plan shows that they read flat attributes. */
  readonly lookalikes?: readonly string[];
}

const PLANS: Readonly<Record<string, Plan>> = {
  archive: { releases: ["2.3.0", "2.8.0"], framework: "2.3.0" },
  aws: {
    releases: ["2.70.0", "4.61.0", "5.16.0", "5.77.0", "6.0.0", "6.46.0"],
    framework: {
      aws_api_gateway_account: "5.75.0",
      aws_batch_job_queue: "5.14.0",
      aws_cognito_user_pool_client: "4.60.0",
    },
  },
  azurerm: { releases: ["1.44.0", "4.74.0"], framework: {} },
  cloudinit: { releases: ["2.3.2", "2.4.0"], framework: "2.3.0" },
  dns: { releases: ["3.5.0"], framework: "3.3.0" },
  external: { releases: ["2.4.0"], framework: "2.3.0" },
  google: {
    releases: ["2.18.1", "6.49.2", "7.33.0"],
    framework: { google_storage_notification: "7.0.0" },
    lookalikes: ["google_compute_reservation"],
  },
  http: { releases: ["3.2.0", "3.6.0"], framework: "3.0.0" },
  local: { releases: ["2.3.0", "2.9.0"], framework: "2.3.0" },
  null: { releases: ["3.3.0"], framework: "3.2.0" },
  random: { releases: ["2.3.0", "3.4.1", "3.4.3", "3.9.0"], framework: "3.4.0" },
  time: { releases: ["0.9.1", "0.14.0"], framework: "0.9.0" },
  tls: { releases: ["3.1.0", "4.0.4", "4.3.0"], framework: "4.0.0" },
};

interface Release {
  readonly version: string;
  readonly types: ReadonlyMap<string, TypeSchema>;
}

function readRelease(name: string, version: string): Release {
  const types = Array.from(typeSchemas(name, version), ([type, json]) => {
    const schema = parseTypeSchema(json);
    if (!schema) throw new Error(`The schema of ${type} in ${name} ${version} is malformed.`);
    return [type, schema] as const;
  });
  return { version, types: new Map(types) };
}

function describeType(type: string, since: string, releases: readonly Release[]): FrameworkType {
  const samples = releases.flatMap(({ version, types }) => {
    const schema = types.get(type);
    return schema
      ? { since: version, schemaVersion: schema.schemaVersion, attributes: schema.attributes }
      : [];
  });
  const first = samples.find((sample) => hasReached(sample.since, since));
  const shapes: Shape[] = samples
    // Of the releases on the old SDK, only the last with each schema version that the framework has left behind.
    .filter(
      (sample, at) =>
        hasReached(sample.since, since) || sample.schemaVersion !== samples[at + 1]?.schemaVersion,
    )
    .map((sample) => (sample === first ? { ...sample, since } : sample));
  const essence = (shape?: Shape): string => stringify([shape?.schemaVersion, shape?.attributes]);
  return { since, shapes: shapes.filter((shape, at) => essence(shape) !== essence(shapes[at - 1])) };
}

function describeProvider(
  name: string,
  { releases: versions, framework, lookalikes = [] }: Plan,
): ProviderCatalogue {
  const releases = versions.map((version) => readRelease(name, version));
  const [oldest, latest] = [releases[0], releases.at(-1)];
  if (!oldest || !latest) throw new Error(`No release of ${name} is listed.`);
  const managed = ({ types }: Release): string[] =>
    [...types.keys()].filter((type) => !type.startsWith("data."));
  const onFramework = (type: string): boolean => latest.types.get(type)?.looksLikeFramework === true;
  const describeAll = (types: [string, string][]): ProviderCatalogue["framework"] =>
    Object.fromEntries(types.map(([type, since]) => [type, describeType(type, since, releases)]));

  if (typeof framework === "string") {
    const types = [...latest.types.keys()].filter(onFramework);
    return {
      latest: latest.version,
      framework: describeAll(types.map((type) => [type, framework])),
      present: managed(latest),
    };
  }
  const unlisted = managed(oldest).filter(
    (type) => onFramework(type) && !(type in framework) && !lookalikes.includes(type),
  );
  if (unlisted.length > 0) {
    throw new Error(`Find out when these moved to the framework: ${unlisted.join(", ")}`);
  }
  const gone = managed(oldest).filter((type) => !latest.types.has(type));
  return { latest: latest.version, framework: describeAll(Object.entries(framework)), gone };
}

const catalogue = Object.entries(PLANS).map(([name, plan]) => [
  officialSource(name),
  describeProvider(name, plan),
]);
// One line for each type's attributes keeps the file short and its changes readable.
const text = JSON.stringify(
  Object.fromEntries(catalogue),
  (key, value: unknown) => (key === "attributes" ? `@${stringify(value)}` : value),
  2,
);
const unquoted = text.replace(/"@.*"/g, (quoted) => (JSON.parse(quoted) as string).slice(1));
writeFileSync(new URL("../src/providers/catalogue/catalogue.json", import.meta.url), `${unquoted}\n`);
