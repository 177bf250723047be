import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { execute, isolated, pluginOptions, program, succeed } from "../../scripts/programs.js";
import { SHELL_PRELUDE } from "../support/command.js";
import { blocksOf } from "../support/docs.js";
import { fixture } from "../support/fixtures.js";
import { binary, folderWith } from "./real.js";
import { OLD_PROVIDERS, SMALL_PROVIDERS, TODAY, TOOLS } from "./versions.js";

const EXAMPLE = fixture("example");

/** Runs a script in which the names that the docs use are the real programs, with local providers. */
function runAsDocumented({ folder }, today, script) {
  const define = (name, path, providers) =>
    `${name}() { TF_CLI_ARGS_init="${pluginOptions(providers).join(" ")}" "${path}" "$@"; }\n`;
  const programs =
    define("terraform", binary(today), SMALL_PROVIDERS) +
    define("terraform0.11", binary("0.11"), OLD_PROVIDERS) +
    define("consul", program(...TOOLS.consul), {});
  return succeed(isolated("bash", "-ec", SHELL_PRELUDE + programs + script), folder);
}

const START_CONSUL = `
"${program(...TOOLS.consul)}" agent -dev -bind 127.0.0.1 -hcl disable_update_check=true > consul.log 2>&1 &
trap "kill $!" EXIT
for attempt in $(seq 100); do consul lock -timeout=1s ready true > /dev/null 2>&1 && break; sleep 0.2; done
`;
const BACKEND =
  'terraform {\n  backend "consul" {\n    address = "127.0.0.1:8500"\n    path = "team/app"\n  }\n}\n';

describe.each(TODAY)("%s", (today) => {
  it("follows the migration guide to a clean plan, back, and on to a refresh", () => {
    const space = folderWith({ "terraform.tfstate": EXAMPLE.input, "main.tf": EXAMPLE.read("main.tf") });
    // A dry run that finds work to do exits with 2.
    const section = (heading) =>
      blocksOf("docs/migration.md", "sh", heading)[0].replace(/--check.*/, "$& || [ $? = 2 ]");
    const follow = (...headings) =>
      succeed(
        isolated(
          "bash",
          "-ec",
          `${SHELL_PRELUDE}PATH="${programs}:$PATH"\n${headings.map(section).join("")}`,
        ),
        space.folder,
        {
          TF_CLI_ARGS_init: pluginOptions(SMALL_PROVIDERS).join(" "),
          TF_CLI_ARGS_apply: "-auto-approve",
        },
      );
    const programs = folderWith().folder;
    symlinkSync(binary(today), join(programs, "terraform"));

    expect(follow("2.", "3.", "4.")).toContain("No changes.");
    expect(space.read("checklist.md")).toContain('source = "hashicorp/random"');
    follow("Going back");
    expect(space.read("terraform.tfstate")).toBe(EXAMPLE.read("input.tfstate"));
    follow("4.", "5.", '"flatmap');
    expect(space.run(today, "show")).toContain("random_pet.name");
    expect(() => follow("Going back")).toThrow("written-since");
  });

  // Consul stands in for a backend that --backend doesn't reach: the manual way only uses Terraform's own commands.
  it("takes a workspace the manual way and back, and leaves the other alone", () => {
    const oldConfiguration = EXAMPLE.read("main.tf").replace(/= (random_pet.*)/g, '= "${$1}"');
    const space = folderWith({
      "old/main.tf": BACKEND + oldConfiguration,
      "new/main.tf": BACKEND + EXAMPLE.read("main.tf"),
    });
    const [upgrade, rollBack] = blocksOf("docs/backends.md", "sh", "Other backends");
    expect(upgrade).not.toContain("-force");
    const save = (name) => `consul kv get team/app-env:staging > ${name}.tfstate`;
    const script = `${START_CONSUL}
      (cd old; terraform0.11 init; terraform0.11 apply -auto-approve)
      (cd old; terraform0.11 workspace new staging; terraform0.11 apply -auto-approve)
      consul kv get team/app > default.before; ${save("original")}
      { ${upgrade} } > upgraded.log; ${save("upgraded")}
      { ${rollBack} } > restored.log; ${save("restored")}
      consul kv get team/app | cmp - default.before`;
    runAsDocumented(space, today, script);

    const [original, upgraded, restored] = ["original.tfstate", "upgraded.tfstate", "restored.tfstate"].map(
      (file) => JSON.parse(space.read(file)),
    );
    expect(space.read("upgraded.log")).toContain("No changes.");
    expect(upgraded).toMatchObject({
      version: 4,
      lineage: original.lineage,
      resources: [{ instances: [{ dependencies: ["random_pet.name"] }] }, {}],
    });
    expect(space.read("restored.log")).toContain("No changes.");
    expect(restored).toEqual({ ...original, serial: expect.any(Number) });
  });
});

it.each([
  [
    "1.15",
    "input.tfstate",
    'config = { path = "other.tfstate" }',
    "data.terraform_remote_state.other.outputs.name",
  ],
  [
    "tofu",
    "input.tfstate",
    'config = { path = "other.tfstate" }',
    "data.terraform_remote_state.other.outputs.name",
  ],
  [
    "0.12",
    "expected-1.x.tfstate",
    'config = { path = "other.tfstate" }',
    "data.terraform_remote_state.other.outputs.name",
  ],
  [
    "0.11",
    "expected-1.x.tfstate",
    'config { path = "other.tfstate" }',
    '"${data.terraform_remote_state.other.name}"',
  ],
])("lets a stack on %s read the outputs of %s, as the guide says", (reader, state, config, reference) => {
  const space = folderWith({
    // The stamp is that of a state which today's Terraform has refreshed since.
    "other.tfstate": EXAMPLE.read(state).replace('"0.13.0"', '"1.15.5"'),
    "main.tf": `data "terraform_remote_state" "other" {\nbackend = "local"\n${config}\n}\noutput "name" { value = ${reference} }\n`,
  });
  space.run(reader, "init");
  expect(space.run(reader, "apply", "-auto-approve")).toContain(
    JSON.parse(EXAMPLE.read("expected-1.x.tfstate")).outputs.name.value,
  );
});

it("shows a workflow that actionlint accepts", () => {
  const { folder } = folderWith({ "workflow.yml": blocksOf("docs/ci.md", "yaml", "GitHub Actions")[0] });
  expect(execute([program(...TOOLS.actionlint), "workflow.yml"], folder)).toMatchObject({
    status: 0,
    stdout: "",
  });
});
