// Seeded states of several shapes. Each generator adds units until the text has the wanted size.
import { readFileSync } from "node:fs";

function seeded(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const hex = (length) => Array.from({ length }, () => below(16).toString(16)).join("");
  return { below, hex };
}

const sorted = (object) => Object.fromEntries(Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1)));

function entry(type, attributes, { dependsOn = [], meta = {}, keepOrder = false } = {}) {
  return {
    type,
    depends_on: dependsOn,
    primary: {
      id: attributes.id,
      attributes: keepOrder ? attributes : sorted(attributes),
      meta,
      tainted: false,
    },
    deposed: [],
    provider: `provider.${type.split("_")[0]}`,
  };
}

function server({ below, hex }, word, options) {
  const attributes = {
    id: `i-${hex(17)}`,
    ami: `ami-${hex(8)}`,
    arn: `arn:aws:ec2:eu-west-1:123456789012:instance/i-${hex(17)}`,
  };
  for (const name of ["monitoring", "ebs_optimized", "source_dest_check", "get_password_data"]) {
    attributes[name] = "false";
  }
  for (const name of ["key_name", "subnet_id", "tenancy", "private_dns", "private_ip", "user_data"]) {
    attributes[name] = hex(5 + below(30));
  }
  attributes["tags.%"] = "8";
  for (let tag = 0; tag < 8; tag++) attributes[`tags.${word}${tag}`] = `${word} ${hex(below(20))}`;
  attributes["ebs_block_device.#"] = "3";
  for (let disk = 0; disk < 3; disk++) {
    const prefix = `ebs_block_device.${below(2 ** 31)}`;
    for (const name of [
      "device_name",
      "encrypted",
      "iops",
      "snapshot_id",
      "volume_id",
      "volume_size",
      "volume_type",
    ]) {
      attributes[`${prefix}.${name}`] = hex(2 + below(16));
    }
  }
  const timeouts = { create: 600000000000, delete: 1200000000000, update: 600000000000 };
  const meta = { "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0": timeouts, schema_version: "1" };
  return entry("aws_instance", attributes, { meta, ...options });
}

const moduleOf = (path, resources, outputs = {}) => ({
  path: ["root", ...path],
  outputs,
  resources,
  depends_on: [],
});
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const keyed = (count, make) => Object.fromEntries(times(count, make));

function cloud(count, random, word = "label", keepOrder = false) {
  const modules = times(Math.ceil(count / 20), (number) =>
    moduleOf(
      [`service_${number}`],
      keyed(Math.min(20, count - number * 20), (index) => [
        `aws_instance.node_${index}`,
        server(random, word, {
          keepOrder,
          dependsOn: index > 0 ? [`aws_instance.node_${random.below(index)}`] : [],
        }),
      ]),
    ),
  );
  return [moduleOf([], {}), ...modules];
}

const oneModule = (make) => (count, random) => [
  moduleOf(
    [],
    keyed(count, (index) => make(index, random)),
  ),
];
const small = ({ hex }, options) =>
  entry("null_resource", { id: hex(18), "triggers.%": "1", "triggers.rev": hex(8) }, options);

/** What Terraform 0.11.14 and aws 1.60 made of test/terraform/aws/old/core in moto, with its secrets crossed out. */
const ESTATE = readFileSync(new URL("aws.tfstate", import.meta.url), "utf8");

/** Copies of that estate, each in a module of its own and with ids of its own. */
function estates(count, { hex }) {
  const copies = times(count, (number) => {
    const text = ESTATE.replaceAll("acme-default", `acme-${hex(7)}`).replace(/(?<=-)[\da-f]{17}\b/g, (id) =>
      (BigInt(`0x${id}`) ^ BigInt(number)).toString(16).padStart(17, "0"),
    );
    return JSON.parse(text).modules.map((module) => ({
      ...module,
      path: module.path.toSpliced(1, 0, `estate_${number}`),
    }));
  });
  return [moduleOf([], {}), ...copies.flat()];
}

export const SHAPES = {
  modules: cloud,
  aws: estates,
  minified: cloud,
  "non-ascii": (count, random) => cloud(count, random, "größe日本🙂"),
  unsorted: (count, random) => cloud(count, random, "label", true),
  counts: oneModule((index, random) => [
    `null_resource.pool_${index % 3}.${Math.floor(index / 3)}`,
    small(random, { dependsOn: index % 3 > 0 ? ["null_resource.pool_0.*"] : [] }),
  ]),
  chain: oneModule((index, random) => [
    `null_resource.step_${index}`,
    small(random, { dependsOn: [`null_resource.step_${index + 1}`] }),
  ]),
  warnings: oneModule((index, random) => [
    `null_resource.step_${index}`,
    small(random, { dependsOn: times(10, (n) => `null_resource.${n}_${index}`) }),
  ]),
  sets: (count, random) => [
    moduleOf([], {
      "dns_txt_record_set.all": entry("dns_txt_record_set", {
        id: "all",
        "txt.#": String(count),
        ...keyed(count, (index) => [`txt.${index * 7919}`, random.hex(30)]),
      }),
    }),
  ],
  rules: (count, random) => [
    moduleOf(
      [],
      keyed(count, (index) => {
        const attributes = {
          id: `t${index}`,
          name: `t${index}`,
          project: "demo",
          "labels.%": "1",
          "labels.team": random.hex(8),
          "disk.#": "1",
        };
        for (let n = 0; n < 30; n++) attributes[`disk.0.field_${n}`] = random.hex(12);
        return [
          `google_compute_instance_template.t${index}`,
          entry("google_compute_instance_template", attributes, { meta: { schema_version: "1" } }),
        ];
      }),
    ),
  ],
  values: (count, { hex }) => [
    moduleOf(
      [],
      keyed(4, (index) => {
        const content = times(
          Math.ceil(count / 4),
          () => `if [ -f "${hex(24)}" ] && run <input; then echo ${hex(40)}; fi\n`,
        ).join("");
        return [
          `local_file.script_${index}`,
          entry("local_file", { id: hex(40), filename: `script_${index}`, content }),
        ];
      }),
    ),
  ],
  outputs: (count, { hex }) => [
    moduleOf(
      [],
      {},
      keyed(count, (index) => {
        const value = [
          hex(40),
          times(10, () => hex(20)),
          sorted(keyed(10, () => [hex(8), hex(20)])),
          times(4, () => ({ id: hex(12), zones: [hex(4), hex(4)] })),
        ][index % 4];
        return [
          `result_${index}`,
          { sensitive: false, type: ["string", "list", "map", "list"][index % 4], value },
        ];
      }),
    ),
  ],
};

/** A format 3 state of about this many bytes. */
export function generate(shape, bytes, seed = 1) {
  const render = (count) => {
    const state = {
      version: 3,
      terraform_version: "0.11.14",
      serial: 7,
      lineage: `bench-${seed}`,
      modules: SHAPES[shape](count, seeded(seed)),
    };
    const text = JSON.stringify(state, null, shape === "minified" ? 0 : 4);
    return `${text.replace(/[<>&]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`)}\n`;
  };
  return render(Math.max(1, Math.round((bytes * 200) / Buffer.byteLength(render(200)))));
}
