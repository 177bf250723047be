import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { BIN } from "../support/command.js";
import { folderWith, harmed, managedObjects } from "./real.js";
import { OLD_PROVIDERS, OLDEST_PROVIDERS, SMALL_PROVIDERS, TODAY } from "./versions.js";

const STATE = "terraform.tfstate";
const upgradeIn = ({ folder }, ...args) =>
  spawnSync(BIN, ["--target", "1.x", "--write", ...args, STATE], {
    cwd: folder,
    encoding: "utf8",
  });
const configurationOf = ({ folder }) =>
  readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".tf") && !name.startsWith("."));

/** Applies a configuration with Terraform 0.11, then makes the edits that its user would make for 1.x. */
function appliedBy011(name, providers, tainted) {
  const space = folderWith();
  cpSync(new URL(name, import.meta.url), space.folder, { recursive: true });
  space.init("0.11", providers);
  space.run("0.11", "apply", "-auto-approve");
  if (tainted) space.run("0.11", "taint", tainted);
  rmSync(join(space.folder, ".terraform"), { recursive: true });
  for (const file of configurationOf(space)) {
    space.write(
      file,
      space
        .read(file)
        .replace(/^.*key_algorithm.*$/gm, "")
        .replace(/((?:provider|depends_on) += \[?)"(.*)"/g, "$1$2"),
    );
  }
  return space;
}

describe.each(TODAY)("%s", (today) => {
  it("plans nothing from a real 0.11 apply but the tainted resource", () => {
    const space = appliedBy011("estate", OLD_PROVIDERS, "null_resource.broken");
    const legacyState = space.read(STATE);
    expect(upgradeIn(space).status).toBe(0);
    expect(managedObjects(space.run("0.13", "state", "pull"))).toEqual(managedObjects(space.read(STATE)));
    space.init(today, SMALL_PROVIDERS);
    expect(harmed(space.plan(today))).toEqual(["null_resource.broken"]);
    space.run(today, "apply", "plan");
    expect(space.plan(today)).toEqual([]);

    space.write(STATE, legacyState);
    upgradeIn(space, "--skip-rule", "tls-certificates");
    expect(harmed(space.plan(today))).toEqual(
      expect.arrayContaining([
        "tls_cert_request.leaf",
        "tls_locally_signed_cert.leaf",
        "tls_self_signed_cert.ca",
        "tls_self_signed_cert.site",
      ]),
    );
  });

  it("plans nothing from the providers of 2017", () => {
    const space = appliedBy011("early", OLDEST_PROVIDERS);
    expect(upgradeIn(space).status).toBe(0);
    space.init(today, SMALL_PROVIDERS);
    expect(harmed(space.plan(today))).toEqual([]);
  });
});

it.each([
  { null: "3.1.0", random: "3.1.0", local: "2.2.3", tls: "3.1.0" },
  { null: "3.2.0", random: "3.4.3", local: "2.3.0", tls: "4.0.4" },
])("writes for the older providers of a lock file: %j", (providers) => {
  const space = appliedBy011("estate", OLD_PROVIDERS);
  // Before 4.0.0, tls still wants the arguments that the edits took out.
  if (providers.tls < "4") {
    space.write(
      "main.tf",
      space
        .read("main.tf")
        .replace(
          /^(.*?)((?:ca_)?)private_key_pem += "\$\{tls_private_key\.(\w+).*$/gm,
          "$&\n$2key_algorithm = tls_private_key.$3.algorithm",
        ),
    );
  }
  space.write(
    ".terraform.lock.hcl",
    Object.entries(providers)
      .map(
        ([name, version]) =>
          `provider "registry.terraform.io/hashicorp/${name}" {\nversion = "${version}"\n}\n`,
      )
      .join(""),
  );
  expect(upgradeIn(space).status).toBe(0);
  space.init("1.15", providers);
  expect(harmed(space.plan("1.15"))).toEqual([]);
});

/** Each of these is destroyed before the one after it. */
const DESTROY_ORDER = [
  ["null_resource.lone", "null_resource.worker[2]", "null_resource.base"],
  ["null_resource.behind_data", "null_resource.base"],
  ["tls_locally_signed_cert.leaf", "tls_self_signed_cert.ca", "tls_private_key.ca"],
  [
    "module.app.null_resource.c_server",
    "module.app.null_resource.b_subnet[0]",
    "module.app.null_resource.a_network",
  ],
  ["module.app.module.db.null_resource.volume", "module.app.module.db.random_pet.disk"],
];

it.each([[[]], [["--drop-data-sources"]]])("destroys removed resources in dependency order: %j", (args) => {
  const space = appliedBy011("estate", OLD_PROVIDERS);
  expect(upgradeIn(space, ...args).status).toBe(0);
  space.write("main.tf", 'provider "null" {\n  alias = "west"\n}\n');
  space.init("1.15", SMALL_PROVIDERS);
  space.plan("1.15");
  // These objects go so quickly that they could come in order by chance, so the graph must demand it too.
  const graph = space.run("1.15", "graph", "-plan=plan");
  const events = space
    .run("1.15", "apply", "-json", "plan")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const when = (type, address) =>
    events.findIndex((event) => event.type === type && event.hook.resource.addr === address);

  for (const chain of DESTROY_ORDER) {
    for (const [first, second] of chain.slice(1).map((address, before) => [chain[before], address])) {
      expect(graph).toContain(`"[root] ${second} (destroy)" -> "[root] ${first} (destroy)"`);
      expect(when("apply_complete", first)).toBeGreaterThan(0);
      expect(when("apply_start", second)).toBeGreaterThan(when("apply_complete", first));
    }
  }
  expect(managedObjects(space.read(STATE))).toEqual([]);
});
