// An estate that Terraform 0.11 applied against moto goes the whole way. The tests run in order, on that one apply.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { convert, MODERN, textOf } from "../../support/states.js";
import { binary } from "../real.js";
import { TODAY } from "../versions.js";
import { argumentsIn } from "./arguments.js";
import { applyEstate, copyOf, edit, WORKSPACES } from "./estate.js";

/** What a refresh meets that is moto's fault, and would meet an estate that today's Terraform had applied. */
const MOTO_FAULTS = {
  // moto answers that its connectivity type is "None".
  harmed: ["module.network.aws_nat_gateway.this[0]"],
  // moto doesn't speak the protocol in which today's provider reads alarms.
  failed: ["aws_cloudwatch_metric_alarm.cpu"],
};
const CLEAN = { harmed: [], failed: [], isSummed: true };

let estate, original, oldPlans;
const inEach = (action) => Promise.all(WORKSPACES.map(action));
const stored = () => inEach((workspace) => estate.stored(workspace));

beforeAll(async () => {
  estate = await applyEstate();
  original = await stored();
  oldPlans = await inEach(estate.planOld);
});
afterAll(() => estate?.stop());

describe("the checklist", () => {
  const todo = () => original.flatMap((state) => convert(state, MODERN).todo);

  it("has each argument that the new configuration lost", () => {
    const kept = argumentsIn("new");
    const lost = [...argumentsIn("old")].filter((argument) => !kept.has(argument));
    const listed = todo()
      .filter(({ kind }) => kind === "remove-argument")
      .flatMap(({ addresses, argument }) =>
        addresses.map((address) => `${address.replace(/^module\.\w+\./, "")} ${argument}.`),
      );
    expect(lost).toContain("aws_db_instance.db name");
    // Every bucket has a region in the state, whether it was set or not. Today's provider takes it again, too.
    expect(lost.filter((argument) => !listed.some((one) => `${argument}.`.startsWith(one)))).toEqual([
      "aws_s3_bucket.dr region",
    ]);
  });

  it.each([
    ["remove-argument", "aws_alb_listener_rule", "condition.field", "condition.path_pattern"],
    ["remove-argument", "aws_api_gateway_deployment", "stage_name", "aws_api_gateway_stage"],
    ["remove-argument", "aws_autoscaling_group", "tags", "tag"],
    ["remove-argument", "aws_db_instance", "name", "db_name"],
    ["remove-argument", "aws_eip", "vpc", "domain"],
    ["remove-argument", "aws_iam_instance_profile", "roles", "role"],
    ["remove-argument", "aws_route53_zone", "vpc_id", "vpc"],
    ["changed-meaning", "aws_db_instance", "id", "identifier"],
  ])("says %s for %s.%s, and names %s", (kind, type, argument, replacement) => {
    expect(todo()).toContainEqual(expect.objectContaining({ kind, type, argument, replacement }));
  });

  it("has the providers of each module", () => {
    const modules = todo().flatMap(({ kind, addresses }) => (kind === "required-providers" ? addresses : []));
    expect(modules).toEqual(expect.arrayContaining(["", "module.jobs", "module.network", "module.web"]));
  });
});

describe("--verify", () => {
  /** The default workspace's state as a file in a new configuration. */
  function withState() {
    const { core } = copyOf("new");
    writeFileSync(join(core, "terraform.tfstate"), original[0]);
    return core;
  }
  const verify = (folder, name, ...args) =>
    estate.command(
      folder,
      "--target",
      "1.x",
      "--verify",
      "--terraform",
      binary(name),
      "--write",
      ...args,
      "terraform.tfstate",
    );

  it("passes under OpenTofu", async () => {
    const { status, errors, files } = await verify(withState(), "tofu");
    expect({ status, errors }).toEqual({ status: 0, errors: [] });
    expect(files[0].diagnostics).toContainEqual(expect.objectContaining({ code: "verify-passed" }));
  });

  it("names the cause of each harm, and leaves the state alone", async () => {
    const folder = withState();
    const file = join(folder, "main.tf");
    edit(file, [
      ['"aws_ecr_repository" "app"', '"aws_ecr_repository" "renamed"'],
      [/^resource "aws_iam_access_key".*/m.exec(readFileSync(file, "utf8"))[0], ""],
      ['availability_zone = "us-east-1a"', 'availability_zone = "us-east-1b"'],
    ]);
    appendFileSync(file, 'resource "aws_sqs_queue" "added" {}\n');
    const { status, errors, stdout } = await verify(folder, "1.15", "--skip-rule", "aws-db-instance-name");

    expect(status).toBe(1);
    expect(readFileSync(join(folder, "terraform.tfstate"), "utf8")).toBe(original[0]);
    const said = Object.fromEntries(
      errors.map(({ code, address, message }) => [`${code} ${address}`, message]),
    );
    expect(said).toEqual({
      "verify-create aws_ecr_repository.renamed": expect.stringContaining("aws_ecr_repository.app"),
      "verify-destroy aws_ecr_repository.app": expect.stringContaining("aws_ecr_repository.renamed"),
      "verify-destroy aws_iam_access_key.ci": expect.stringContaining("configuration"),
      "verify-create aws_sqs_queue.added": expect.stringContaining("has none at this address"),
      "verify-replace aws_ebs_volume.data": expect.stringContaining("availability_zone"),
      "verify-replace aws_db_instance.db": expect.stringMatching(/db_name.*aws-db-instance-name/s),
    });
    expect(stdout).not.toContain(JSON.parse(original[0]).modules[0].outputs.db_password.value);
  });
});

describe("in its backend", () => {
  it("is verified and upgraded in both workspaces by one command, to what the target alone gives", async () => {
    const verifying = ["--verify", "--terraform", binary("1.15"), "--config", copyOf("new").core];
    const { status, errors, files } = await estate.command(
      estate.old.default.core,
      "--target",
      "1.x",
      "--backend",
      ...verifying,
      "--write",
      ".",
    );
    expect({ status, errors }).toEqual({ status: 0, errors: [] });
    expect(files.map(({ diagnostics }) => diagnostics.some(({ code }) => code === "verify-passed"))).toEqual([
      true,
      true,
    ]);
    expect(await stored()).toEqual(original.map((state) => textOf(convert(state, MODERN).state)));
  });

  it("is followed by the stack that reads its outputs", async () => {
    const args = ["--target", "1.x", "--backend", "--write", "."];
    expect(await estate.command(estate.old.default.app, ...args)).toMatchObject({
      status: 0,
      files: [{ status: "upgraded" }],
    });
  });

  describe.each(TODAY)("under %s", (name) => {
    const { core, app } = copyOf("new");
    const planCore = (...args) => inEach((workspace) => estate.plan(name, core, workspace, ...args));
    beforeAll(() => Promise.all([core, app].map((folder) => estate.init(name, folder))));

    it("plans no harm without a refresh", async () => {
      expect(await planCore("-refresh=false")).toEqual([CLEAN, CLEAN]);
    });

    it("plans none with a refresh, but for moto's faults", async () => {
      expect(await planCore()).toMatchObject([MOTO_FAULTS, MOTO_FAULTS]);
    });

    it("plans none in that stack", async () => {
      const plans = ["true", "false"].map((refresh) =>
        estate.plan(name, app, "default", "-lock=false", `-refresh=${refresh}`),
      );
      expect(await Promise.all(plans)).toEqual([CLEAN, CLEAN]);
    });
  });

  it("is restored to the same bytes, from which Terraform 0.11 plans as before", async () => {
    expect(await stored()).not.toEqual(original);
    expect(await estate.command(estate.old.default.core, "--backend", "--restore", ".")).toMatchObject({
      status: 0,
      errors: [],
    });
    expect(await stored()).toEqual(original);
    expect(await inEach(estate.planOld)).toEqual(oldPlans);
  });
});
