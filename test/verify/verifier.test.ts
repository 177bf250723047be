import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { readUserOptions } from "../../src/verify/user-options.js";
import { openVerifier } from "../../src/verify/verifier.js";
import { workspace } from "../support/command.js";
import { NO_HISTORY, planned, planText, SECRET } from "./plans.js";

const OUTPUT = { version: "Terraform v1.9.0\n", show: `[command]terraform show\n${planText()}\n` };

/** A verifier whose program is a function. `acts` may stand in for each subcommand, and give what it printed. */
async function verifying(files, { acts = {}, env = {}, ...options } = {}) {
  const user = workspace(files);
  const temporary = workspace();
  vi.stubEnv("TMPDIR", temporary.folder);
  const calls = [];
  const executor = async (call) => {
    calls.push(call);
    const {
      status = 0,
      stdout = OUTPUT[call.args[0]] ?? "",
      stderr = "",
    } = (await acts[call.args[0]]?.(call)) ?? {};
    return { status, stdout: Buffer.from(stdout), stderr: Buffer.from(stderr) };
  };
  const opened = openVerifier({ signal: new AbortController().signal, executor, env, ...options });
  const verifier = await opened.finally(() => vi.unstubAllEnvs());
  onTestFinished(() => verifier.close());
  const verify = async (folder = "app", more = {}) => {
    const content = (sink) => sink(Buffer.from("{}"));
    const diagnostics = await verifier.verify({
      ...NO_HISTORY,
      name: "",
      content,
      folder: user.path(folder),
      ...more,
    });
    return diagnostics.map(({ code }) => code);
  };
  return {
    ...user,
    temporary,
    verifier,
    verify,
    calls,
    callTo: (name) => calls.findLast(({ args }) => args[0] === name),
  };
}

const APP = { "app/main.tf": "" };

describe("the user's options", () => {
  it("are split as Terraform splits them, and kept from the other command", () => {
    const env = {
      TF_CLI_ARGS: "-no-color -var-file common.tfvars -parallelism=2",
      TF_CLI_ARGS_init: String.raw`--plugin-dir=a\ b -upgrade -backend-config key=x`,
      TF_CLI_ARGS_plan: String.raw`-var 'a={"b":"c d"}' -var="e=\"f\"" -target a.b -destroy -refresh=false -new-kind`,
    };
    const common = { name: "var-file", value: "common.tfvars" };
    expect(readUserOptions(env)).toEqual({
      init: [{ name: "plugin-dir", value: "a b" }, { name: "upgrade" }, common],
      plan: [
        { name: "var", value: 'a={"b":"c d"}' },
        { name: "var", value: 'e="f"' },
        { name: "refresh", value: "false" },
        common,
        { name: "parallelism", value: "2" },
      ],
      ignored: ["target", "destroy", "new-kind"],
    });
  });

  it.each(["-var 'a", '-var "a', "-var a\\"])("are refused if they end early: %s", (text) => {
    expect(() => readUserOptions({ TF_CLI_ARGS_plan: text })).toThrow("verify-invalid-setting");
  });

  it("stay off the command line, and no variable that adds options or a log gets through", async () => {
    const withheld = {
      TF_CLI_ARGS: `-var=a=${SECRET}`,
      TF_CLI_ARGS_show: "x",
      TF_LOG_PATH: "x",
      GITHUB_OUTPUT: "x",
    };
    const { verify, calls, callTo } = await verifying(APP, { env: { ...withheld, TF_VAR_b: "kept" } });
    expect(await verify()).toEqual(["verify-passed"]);
    expect(calls.map(({ args }) => args[0])).toEqual(["version", "version", "init", "plan", "show"]);
    expect(calls.flatMap(({ args }) => args).join()).not.toContain(SECRET);
    expect(callTo("plan").env).toMatchObject({
      TF_CLI_ARGS_plan: `'-var=a=${SECRET}'`,
      TF_VAR_b: "kept",
      TF_INPUT: "0",
    });
    expect(Object.keys(withheld).filter((name) => callTo("show").env[name])).toEqual([]);
  });
});

describe("the program", () => {
  it("is tofu where there is no terraform", async () => {
    const version = ({ program }) => {
      if (program === "terraform") throw Object.assign(new Error(), { code: "ENOENT" });
    };
    const { verify, callTo } = await verifying(APP, { acts: { version } });
    await verify();
    expect(callTo("plan").program).toBe("tofu");
  });

  it("is named from the current folder", async () => {
    const { calls } = await verifying(APP, { program: "bin/terraform" });
    expect(calls[0].program).toBe(resolve("bin/terraform"));
  });

  it("must exist", async () => {
    await expect(
      verifying(APP, { executor: undefined, env: { PATH: workspace().folder } }),
    ).rejects.toMatchObject({
      diagnostic: { code: "verify-no-program", message: expect.stringContaining("terraform or tofu") },
    });
  });

  it.each([
    [{ version: () => ({ stdout: "Terraform v0.15.5" }) }, ["verify-old-program"]],
    [{ version: () => ({ stdout: "GNU bash" }) }, ["verify-unknown-program", "verify-log"]],
    [{ init: () => ({ status: 1 }) }, ["verify-failed", "verify-log"]],
    [{ plan: () => ({ status: null }) }, ["verify-failed", "verify-log"]],
    [{ show: () => ({ status: 1 }) }, ["verify-failed", "verify-log"]],
    [{ show: () => ({ stdout: "" }) }, ["verify-unreadable-plan", "verify-log"]],
  ])("passes nothing when a step goes wrong: %o", async (acts, codes) => {
    expect(await (await verifying(APP, { acts })).verify()).toEqual(codes);
  });
});

describe("a run", () => {
  it("needs a configuration, and goes on without one", async () => {
    const { verify } = await verifying({ ...APP, "empty/.hidden.tf": "", "empty/sub/main.tf": "" });
    expect(await Promise.all(["empty", "absent", "app"].map((folder) => verify(folder)))).toEqual([
      ["verify-no-configuration"],
      ["verify-no-configuration"],
      ["verify-passed"],
    ]);
  });

  it("takes the workspace from the state's place, then the environment, then the folder", async () => {
    const chosen = async (env, more) => {
      const { verify, callTo } = await verifying(
        { ...APP, "app/.terraform/environment": "selected\n" },
        { env },
      );
      const [code] = await verify("app", more);
      return callTo("plan")?.env.TF_WORKSPACE ?? code;
    };
    expect(await chosen({ TF_WORKSPACE: "set" }, { workspace: "default" })).toBe("default");
    expect(await chosen({ TF_WORKSPACE: "set" })).toBe("set");
    expect(await chosen({})).toBe("selected");
    expect(await chosen({}, { workspace: "../x" })).toBe("verify-invalid-setting");
  });

  it("keeps its files private, starts nothing after a signal, and removes them", async () => {
    const controller = new AbortController();
    const plan = () => {
      controller.abort("stop");
      throw controller.signal.reason;
    };
    const { verify, verifier, temporary, calls } = await verifying(APP, {
      signal: controller.signal,
      acts: { plan },
    });
    expect(await Promise.allSettled([verify(), verify()])).toEqual(
      Array(2).fill({ status: "rejected", reason: "stop" }),
    );
    expect(calls.filter(({ args }) => args[0] === "init")).toHaveLength(1);
    expect(readdirSync(temporary.folder).map((name) => lstatSync(temporary.path(name)).mode & 0o777)).toEqual(
      [0o700],
    );
    await verifier.close();
    expect(temporary.list()).toEqual([]);
  });

  it("fails a plan that destroys, and keeps a private log without the plan's JSON", async () => {
    const json = planText([planned("a_b.c", "delete", { before: { password: SECRET } })]);
    const show = ({ args }) => ({ stdout: args.includes("-json") ? json : "a_b.c will be destroyed" });
    const { verify, verifier, temporary } = await verifying(APP, { acts: { show } });
    expect(await verify()).toEqual(["verify-destroy", "verify-log"]);
    await verifier.close();
    const [log] = temporary.list();
    expect(temporary.read(log)).toContain("a_b.c will be destroyed");
    expect(temporary.read(log)).not.toContain(SECRET);
    expect(lstatSync(temporary.path(log)).mode & 0o777).toBe(0o600);
  });

  it("plans the result, from a backend that the last file sets", async () => {
    const { verify, callTo } = await verifying({ ...APP, "app/z_override.tf": "" });
    await verify();
    const { cwd } = callTo("plan");
    const { terraform } = JSON.parse(readFileSync(join(cwd, readdirSync(cwd).sort().at(-1)), "utf8"));
    expect(readFileSync(terraform.backend.local.path, "utf8")).toBe("{}");
  });

  it("leaves init no link to a provider from before, through which it would unpack", async () => {
    const found = [];
    const init = ({ cwd }) => {
      found.push(existsSync(join(cwd, ".terraform/providers")));
      symlinkSync(workspace().folder, join(cwd, ".terraform/providers"));
    };
    const { verify } = await verifying(APP, { acts: { init } });
    await Promise.all([verify(), verify()]);
    expect(found).toEqual([false, false]);
  });

  it("installs the modules of a folder once for its workspaces", async () => {
    const found = [];
    const init = ({ cwd }) =>
      void found.push(mkdirSync(join(cwd, ".terraform/modules"), { recursive: true }) === undefined);
    const { verify } = await verifying({ ...APP, "other/main.tf": "" }, { acts: { init } });
    await Promise.all([
      verify("app", { workspace: "a" }),
      verify("app", { workspace: "b" }),
      verify("other"),
    ]);
    expect(found).toEqual([false, true, false]);
  });

  it.each([
    [{ "app/.terraform.lock.hcl": "" }, undefined],
    [{}, "1"],
  ])("trusts a cache only where no lock file has checksums", async (lock, setting) => {
    const { verify, callTo } = await verifying({ ...APP, ...lock }, { env: { TF_PLUGIN_CACHE_DIR: "/own" } });
    await verify();
    expect(callTo("init").env.TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE).toBe(setting);
    expect(callTo("init").env.TF_PLUGIN_CACHE_DIR).toBe("/own");
  });
});

describe("the copy", () => {
  const naming = (path) => ({ "app/main.tf": `x = "${path}"` });
  it.each([
    ["a file of its own", { ...APP, "app/a/out": "old" }, "a/out"],
    ["the lock file", { ...APP, "app/.terraform.lock.hcl": "old" }, ".terraform.lock.hcl"],
    [
      "the backend's record",
      { ...APP, "app/.terraform/terraform.tfstate": "old" },
      ".terraform/terraform.tfstate",
    ],
    ["a new file outside", { ...naming("${path.module}/../build/out"), "build/x": "old" }, "../build/out"],
    [
      "a name with a variable",
      { ...naming("../build/out-${var.x}"), "build/out-1": "old" },
      "../build/out-1",
    ],
    ["a file above with any name", { ...naming("../${var.x}"), out: "old" }, "../out"],
    ["a name with a space", { ...naming("../my build/out"), "my build/out": "old" }, "../my build/out"],
    [
      "what a module names",
      { ...naming("../m/a"), "m/a/main.tf": '"../b/out"', "m/b/out": "old" },
      "../m/b/out",
    ],
    [
      "what a variables file names",
      { ...APP, "app/a.auto.tfvars": '"../b/out"', "b/out": "old" },
      "../b/out",
    ],
    [
      "a folder that is named like a state",
      { "a.tfstate/main.tf": "", "a.tfstate/out": "old" },
      "out",
      "a.tfstate",
    ],
  ])("takes a write to %s", async (_, files, target, folder = "app") => {
    const plan = ({ cwd }) => writeFileSync(`${cwd}/${target}`, "new");
    const user = await verifying(files, { acts: { plan } });
    const before = user.list();
    expect(await user.verify(folder)).toEqual(["verify-passed"]);
    expect(user.list()).toEqual(before);
    expect(Object.keys(files).map(user.read)).toEqual(Object.values(files));
  });

  it("keeps links inside itself, and copes with odd ones", async () => {
    const plan = ({ cwd }) =>
      ["file", "folder/new", "self/new", ".terraform/new"].forEach((path) =>
        writeFileSync(`${cwd}/${path}`, "new"),
      );
    const user = await verifying({ ...APP, "far/file": "old", "data/x": "" }, { acts: { plan } });
    const links = {
      file: user.path("far/file"),
      folder: "../far",
      self: ".",
      up: "..",
      root: "/",
      dangling: "nowhere",
      loop: "loop",
      ".terraform": user.path("data"),
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, user.path(`app/${name}`));
    const listed = () => ["app", "far", "data"].map((folder) => readdirSync(user.path(folder)));
    const before = listed();
    expect(await user.verify()).toEqual(["verify-passed"]);
    expect(listed()).toEqual(before);
    expect(user.read("far/file")).toBe("old");
  });

  it("shows the rest through links, and the folder's own state only after init", async () => {
    const seen = {};
    const look = ({ cwd, args }) => void (seen[args[0]] = readdirSync(cwd).includes("terraform.tfstate"));
    const user = await verifying(
      {
        ...naming("../core/terraform.tfstate"),
        "app/terraform.tfstate": "own",
        "core/terraform.tfstate": "core",
        "unnamed/file": "far",
      },
      { acts: { init: look, plan: look } },
    );
    await user.verify();
    expect(seen).toEqual({ init: false, plan: true });
    for (const path of ["app/terraform.tfstate", "core/terraform.tfstate", "unnamed/file"]) {
      expect(realpathSync(`${user.callTo("plan").cwd}/../${path}`)).toBe(realpathSync(user.path(path)));
    }
  });

  it("takes a configuration that names the state of one of its own workspaces", async () => {
    const state = "terraform.tfstate.d/blue/terraform.tfstate";
    const seen = [];
    const look = ({ cwd }) => void seen.push(existsSync(join(cwd, state)));
    const user = await verifying(
      { ...APP, "app/m/main.tf": `path = "\${path.module}/../${state}"`, [`app/${state}`]: "blue" },
      { acts: { init: look, plan: look } },
    );
    expect([await user.verify(), await user.verify()]).toEqual([["verify-passed"], ["verify-passed"]]);
    expect([seen, user.read(`app/${state}`)]).toEqual([[false, true, true, true], "blue"]);
  });

  it.each(["data", "../new/data", "ABSOLUTE", "."])(
    "has a data folder of its own for TF_DATA_DIR=%s",
    async (setting) => {
      const elsewhere = workspace({ "terraform.tfstate": "pointer" });
      const user = await verifying(
        { ...APP, "app/data/terraform.tfstate": "pointer" },
        { env: { TF_DATA_DIR: setting.replace("ABSOLUTE", elsewhere.folder) } },
      );
      await user.verify();
      const { cwd, env } = user.callTo("init");
      const data = realpathSync(resolve(cwd, env.TF_DATA_DIR));
      expect(data).toContain(realpathSync(user.temporary.folder));
      expect(readdirSync(data)).toEqual([]);
    },
  );
});
