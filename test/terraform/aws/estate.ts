import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pluginOptions, scratchFolder } from "../../../scripts/programs.js";
import { BIN, workspace as temporary } from "../../support/command.js";
import { binary } from "../real.js";
import { CLOUD_PROVIDERS, OLD_PROVIDERS, SMALL_PROVIDERS } from "../versions.js";
import { startIsolatedMoto } from "./moto.js";

export const SOURCE = fileURLToPath(new URL(".", import.meta.url));

/** The release of the provider that applies each workspace of `core`. */
const RELEASES = { default: "1.60.0", staging: "2.70.0" };
export const WORKSPACES = Object.keys(RELEASES);

const todaysPlugins = () =>
  pluginOptions({ aws: CLOUD_PROVIDERS.aws, random: SMALL_PROVIDERS.random, tls: SMALL_PROVIDERS.tls });

/** Replaces each text in a file. One that isn't there is a fault of the test. */
export function edit(file, replacements) {
  let content = readFileSync(file, "utf8");
  for (const [from, to] of replacements) {
    if (!content.includes(from)) throw new Error(`${file} has no ${from}`);
    content = content.replace(from, () => to);
  }
  writeFileSync(file, content);
}

/** A new copy of the old or the new configuration. */
export function copyOf(age) {
  const folder = scratchFolder();
  cpSync(join(SOURCE, age), folder, { recursive: true });
  return { core: join(folder, "core"), app: join(folder, "app") };
}

/** Has Terraform 0.11 apply the estate, with its states in moto's S3. */
export async function applyEstate() {
  const moto = await startIsolatedMoto();
  await moto.request("s3", "/acme-tfstate", { method: "PUT" });
  await moto.request("dynamodb", "/", {
    method: "POST",
    headers: {
      "x-amz-target": "DynamoDB_20120810.CreateTable",
      "content-type": "application/x-amz-json-1.0",
    },
    body: JSON.stringify({
      TableName: "acme-tflock",
      BillingMode: "PAY_PER_REQUEST",
      KeySchema: [{ AttributeName: "LockID", KeyType: "HASH" }],
      AttributeDefinitions: [{ AttributeName: "LockID", AttributeType: "S" }],
    }),
  });

  const old = { default: copyOf("old"), staging: copyOf("old") };
  const network = 'vpc_id = "${module.network.vpc_id}"';
  edit(join(old.staging.core, "main.tf"), [[`.internal"\n  ${network}`, `.internal"\n  vpc { ${network} }`]]);
  const runOld = (folder, ...args) => moto.run([binary("0.11"), ...args], folder, { TF_CLI_ARGS: "" });
  const apply = async (folder, workspace) => {
    const { random, tls } = OLD_PROVIDERS;
    await runOld(
      folder,
      "init",
      ...pluginOptions({ aws: RELEASES[workspace], random, tls, template: "2.2.0" }),
    );
    if (workspace !== "default") await runOld(folder, "workspace", "new", workspace);
    // Most of an apply is spent in the provider's own pauses.
    await runOld(folder, "apply", "-no-color", "-auto-approve", "-parallelism=30");
  };
  await Promise.all(WORKSPACES.map((workspace) => apply(old[workspace].core, workspace)));
  await apply(old.default.app, "default");

  return {
    stop: moto.stop,
    old,
    stored: (workspace, stack = "core") =>
      moto.request(
        "s3",
        `/acme-tfstate/${workspace === "default" ? "" : `env:/${workspace}/`}${stack}/terraform.tfstate`,
      ),
    planOld: (workspace) => runOld(old[workspace].core, "plan", "-no-color", "-refresh=false"),
    init: (name, folder) => moto.run([binary(name), "init", ...todaysPlugins()], folder),

    /** The addresses that a plan would create, replace or destroy, and those that it fails on. */
    async plan(name, folder, workspace, ...args) {
      const command = [binary(name), "plan", "-json", "-input=false", ...args];
      const { stdout } = await moto.attempt(command, folder, { TF_WORKSPACE: workspace });
      const events = stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      const changes = events.filter(({ type }) => type === "planned_change").map(({ change }) => change);
      const errors = events.filter(({ diagnostic }) => diagnostic?.severity === "error");
      return {
        harmed: changes
          .filter(({ action }) => !["update", "move", "read", "noop"].includes(action))
          .map(({ resource }) => resource.addr),
        failed: errors.map(({ diagnostic }) => diagnostic.address ?? diagnostic.summary),
        isSummed: events.some(({ type }) => type === "change_summary"),
      };
    },

    /** Runs our command. moto's faults would fail any plan of its own that refreshes. */
    async command(folder, ...args) {
      const env = {
        TF_CLI_ARGS_init: todaysPlugins().join(" "),
        TF_CLI_ARGS_plan: "-refresh=false",
        TMPDIR: temporary().folder,
      };
      const { status, stdout, stderr } = await moto.attempt([BIN, "--report", "json", ...args], folder, env);
      if (stdout === "") throw new Error(`The command gave no report:\n${stderr}`);
      const { files, diagnostics } = JSON.parse(stdout);
      const errors = [...diagnostics, ...files.flatMap((file) => file.diagnostics)].filter(
        ({ severity }) => severity === "error",
      );
      return { status, files, errors, stdout };
    },
  };
}
