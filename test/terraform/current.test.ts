import { expect, it } from "vitest";
import { convert } from "../support/states.js";
import { folderWith } from "./real.js";
import { SMALL_PROVIDERS, TODAY } from "./versions.js";

const KEYS = String.raw`toset(["a", "", "b.c[0]", "q\"\\", "${"$$"}{x} %%{y}", "é\n\u00a0😀"])`;

const MODULE = `
variable "name" {
  validation {
    condition     = var.name != "never"
    error_message = "No."
  }
}
ephemeral "random_password" "once" { length = 8 }
resource "terraform_data" "inner" {
  input      = { name = var.name, secret = sensitive("s") }
  depends_on = [ephemeral.random_password.once]
}
output "id" { value = terraform_data.inner.id }
`;

const SHARED = `
module "before" {
  source   = "./inner"
  for_each = ${KEYS}
  name     = each.key
}
data "null_data_source" "read" { inputs = { a = "b" } }
resource "random_password" "before" {
  count      = 2
  length     = 8
  depends_on = [module.before, data.null_data_source.read]
  lifecycle {
    create_before_destroy = true
    postcondition {
      condition     = self.length == 8
      error_message = "No."
    }
  }
}
check "always" {
  assert {
    condition     = length(random_password.before) == 2
    error_message = "No."
  }
}
output "before" {
  value     = { list = tolist([1.5, 1e30]), set = toset(["<"]), none = null, secret = random_password.before[0].result }
  sensitive = true
}
`;

const ONLY_OPENTOFU = `
locals { keys = ${KEYS} }
provider "null" {
  alias    = "before"
  for_each = local.keys
}
resource "null_resource" "spread" {
  for_each = { for key in local.keys : key => key }
  provider = null.before[each.key]
}
`;

const RENAMES = {
  "module.before": "module.renamed",
  "random_password.before": "random_password.renamed",
  "output.before": "output.renamed",
};
const renamed = (text) => text.replace(/(?<!_)before/g, "renamed");

it.each(TODAY)("takes what %s writes as current, and renames in it with nothing lost", (program) => {
  const isTofu = program === "tofu";
  const configuration = SHARED + (isTofu ? ONLY_OPENTOFU : "");
  const { init, run, read, write, plan } = folderWith({ "main.tf": configuration, "inner/main.tf": MODULE });
  const providers = { null: SMALL_PROVIDERS.null, random: SMALL_PROVIDERS.random };
  init(program, providers);
  run(program, "apply", "-auto-approve");
  const state = read("terraform.tfstate");
  expect(state).toContain('"create_before_destroy"');
  expect(state).toContain(".ephemeral.random_password.once");
  if (isTofu) expect(state).toContain(String.raw`.before[\"a\"]","schema_version"`);

  for (const target of ["0.12", "1.x"]) {
    expect(convert(state, { target })).toMatchObject({ changed: false, text: state, diagnostics: [] });
  }

  const renames = { ...RENAMES, ...(isTofu && { "provider.null.before": "provider.null.renamed" }) };
  const result = convert(state, { target: "1.x", renames });
  expect(result.warnings).toEqual([]);
  // The results of checks stay as they are: every plan replaces them. A key may be escaped in another way.
  const { serial, check_results } = JSON.parse(state);
  const expected = JSON.parse(renamed(state).replaceAll(String.raw`\\u00a0`, "\u00a0"));
  expect(result.json).toEqual({ ...expected, serial: serial + 1, check_results });

  write("terraform.tfstate", result.state);
  write("main.tf", renamed(configuration));
  run(program, "get");
  expect(plan(program)).toEqual([]);
});
