// A row fills a folder, and says who races there and for how many rounds.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { succeed } from "../../scripts/programs.js";
import { providerSchemas } from "../../scripts/provider-schemas.js";
import { createBucket, todaysSettings } from "../terraform/backends/bucket.js";
import { startMoto } from "../terraform/backends/moto.js";
import { library, LOOPS, ours, PEERS, PULLS, STATE } from "./contenders.js";
import { generate, SHAPES } from "./inputs.js";

export const [KB, MB] = [1e3, 1e6];
export const SEED = Number(process.env.SEED ?? 2);
const MODERN = "--target 1.x";

function oneState(size, shape, feature, contendersIn) {
  return {
    name: `${size < MB ? `${size / KB} KB` : `${size / MB} MB`} ${shape}, ${feature}`,
    prepare(folder) {
      writeFileSync(join(folder, STATE), generate(shape, size, SEED));
      return { ...contendersIn(folder), peers: PULLS, rounds: size > 50 * MB ? 3 : size > MB ? 7 : 21 };
    },
  };
}

const convert = (size, shape, target = "1.x") =>
  oneState(size, shape, target, () => ours(`--target ${target} ${STATE}`));

const withOptions = (shape, options, more = {}) =>
  oneState(10 * MB, shape, `1.x ${options}`, () => ours(`${MODERN} ${options} ${STATE}`, more));

const inLibrary = (size, shape) => oneState(size, shape, "1.x, library", () => library({ target: "1.x" }));

const inPlace = oneState(10 * MB, "modules", "1.x --write", (folder) =>
  ours(`${MODERN} --write copy.tfstate`, {
    prepare() {
      for (const name of readdirSync(folder)) if (name.includes("copy.")) rmSync(join(folder, name));
      copyFileSync(join(folder, STATE), join(folder, "copy.tfstate"));
    },
  }),
);

const withSchemas = oneState(10 * MB, "modules", "1.x --schemas", (folder) => {
  writeFileSync(join(folder, "schemas.json"), providerSchemas("aws", "6.46.0"));
  return ours(`${MODERN} --schemas schemas.json ${STATE}`);
});

const smallState = (number) => Buffer.from(generate("modules", 20 * KB, SEED + number));

const manyFiles = {
  name: "500 files of 20 KB, 1.x --check",
  prepare(folder) {
    for (let number = 0; number < 500; number++) {
      mkdirSync(join(folder, `team-${number}`));
      writeFileSync(join(folder, `team-${number}`, STATE), smallState(number));
    }
    return { ...ours(`${MODERN} --check .`, { status: 2 }), peers: LOOPS, rounds: 5 };
  },
};

const manyInS3 = (hasTable) => ({
  name: `100 states of 20 KB in S3, ${hasTable ? "with" : "no"} lock table, 1.x --check`,
  async prepare(folder) {
    const moto = await startMoto();
    const bucket = await createBucket(moto.url);
    const settings = {
      ...todaysSettings(moto.url),
      bucket: bucket.name,
      ...(hasTable && { dynamodb_table: bucket.name }),
    };
    const lines = Object.entries(settings).map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`);
    const configuration = `terraform {\nbackend "s3" {\n${lines.join("")}}\n}\n`;

    // The folders differ only in their key, so one `init` by each peer serves them all.
    const model = join(folder, "model");
    mkdirSync(model);
    writeFileSync(join(model, "main.tf"), configuration);
    for (const peer of PEERS) succeed(["sh", "-c", `${peer} init -backend-config=key=THE-KEY`], model);
    for (let number = 0; number < 100; number++) {
      const [team, state] = [`team-${number}`, smallState(number)];
      await bucket.put(team, state);
      await bucket.putDigest(team, state);
      for (const data of [".terraform", ".tofu"]) {
        mkdirSync(join(folder, team, data), { recursive: true });
        const pointer = readFileSync(join(model, data, STATE), "utf8");
        writeFileSync(join(folder, team, data, STATE), pointer.replace("THE-KEY", team));
      }
      writeFileSync(join(folder, team, "main.tf"), configuration);
    }
    const contenders = ours(`${MODERN} --backend --check team-*`, { status: 2 });
    return { ...contenders, peers: LOOPS, rounds: 5, close: moto.close };
  },
});

export const MAIN_ROWS = [
  convert(50 * KB, "modules"),
  convert(MB, "modules"),
  convert(MB, "aws"),
  convert(10 * MB, "modules", "0.12"),
  ...["modules", "aws", "counts", "rules", "warnings"].map((shape) => convert(10 * MB, shape)),
  convert(100 * MB, "modules"),
  convert(100 * MB, "counts"),
  inLibrary(10 * MB, "aws"),
  manyFiles,
  manyInS3(false),
  manyInS3(true),
];

export const FURTHER_ROWS = [
  ...[50 * KB, MB].map((size) => convert(size, "modules", "0.12")),
  ...Object.keys(SHAPES).flatMap((shape) =>
    // One object of 100 MB is past a limit.
    (shape === "sets" ? [10 * MB] : [10 * MB, 100 * MB]).flatMap((size) =>
      ["0.12", "1.x"].map((target) => convert(size, shape, target)),
    ),
  ),
  oneState(10 * MB, "modules", "1.x, from a pipe", () => ours(MODERN, { feed: `cat ${STATE} | ` })),
  inPlace,
  withSchemas,
  withOptions("modules", "--rename module.service_1=module.renamed"),
  ...["text", "json", "markdown", "github"].map((report) =>
    withOptions("aws", `--check --report ${report}`, { status: 2 }),
  ),
  ...[50 * KB, 10 * MB, 100 * MB].map((size) => inLibrary(size, "modules")),
].filter(({ name }) => !MAIN_ROWS.some((row) => row.name === name));
