import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, resolve } from "node:path";
import * as z from "zod/mini";
import { diagnose } from "../diagnostics/diagnostic.js";
import { Refusal } from "../system/errors.js";
import { copyConfiguration, type RootModule } from "./configuration.js";
import { parseJson } from "../util/foreign-json.js";
import { isWithin, Mirror, namesIn } from "./mirror.js";

const LOCAL_STATES = ["terraform.tfstate", "terraform.tfstate.d"];

const MANIFEST = "modules/modules.json";
const manifest = z.object({ Modules: z.array(z.looseObject({ Key: z.string(), Dir: z.string() })) });

/** A private copy of a working folder, whose backend is a private local one. It serves one state after another. */
export class WorkingCopy {
  readonly mirror: Mirror;
  /** The user's own folder, and its `.terraform`. */
  readonly original: { readonly folder: string; readonly dataFolder: string };
  readonly folder: string;
  readonly dataFolder: string;
  /** It stays relative if it was, since it is part of `path.module` in an installed module. */
  readonly dataFolderSetting: string;
  readonly planFile: string;
  private readonly states: string;
  /** Where the folder's own states wait during `init`. */
  private readonly aside: string;

  /** All of it lies directly in `scratch`, which is private. */
  constructor(
    scratch: string,
    private readonly module: RootModule,
    private readonly env: NodeJS.ProcessEnv,
    signal: AbortSignal,
  ) {
    const { folder } = module;
    const given = env.TF_DATA_DIR ?? "";
    const setting = isWithin(folder, resolve(folder, given)) ? ".terraform" : given;
    this.mirror = new Mirror(join(scratch, "files"), signal);
    this.original = { folder, dataFolder: resolve(folder, setting) };
    this.folder = this.mirror.pathOf(folder);
    this.dataFolder = this.mirror.pathOf(this.original.dataFolder);
    this.dataFolderSetting = isAbsolute(setting) ? this.dataFolder : setting;
    this.planFile = join(scratch, "plan");
    this.states = join(scratch, "states");
    this.aside = join(scratch, "aside");
  }

  /** Takes the place of any earlier copy. */
  async create(): Promise<void> {
    await this.mirror.reach(this.original.folder);
    await this.mirror.replaceWithEmpty(this.original.dataFolder);
    await copyConfiguration(this.mirror, this.original.folder, this.original.folder);
    // Terraform 0.11 kept no record of the root module, and what it installed is of no use today.
    if ((await readManifest(this.original.dataFolder)).some(({ Key }) => Key === "")) {
      await this.mirror.copy(join(this.original.dataFolder, "modules"));
      await this.copyModules();
    }
    // `init` would offer to move the folder's own states into the new backend.
    await rm(this.aside, { force: true, recursive: true });
    await mkdir(this.aside);
    for (const name of await namesIn(this.folder)) {
      if (LOCAL_STATES.includes(name)) await rename(join(this.folder, name), join(this.aside, name));
    }

    // The last override file wins, over a `backend` or `cloud` block in any other file.
    const local = { path: this.stateFile("default"), workspace_dir: this.states };
    const override = join(this.folder, `${this.module.lastFile}_override.tf.json`);
    await writeFile(override, JSON.stringify({ terraform: { backend: { local } } }), { flag: "wx" });
  }

  /** Finishes the copy once `init` has run. */
  async afterInit(): Promise<void> {
    // Now that the backend is set up, `terraform_remote_state` may have the folder's other states back.
    for (const name of await namesIn(this.aside)) {
      await rename(join(this.aside, name), join(this.folder, name));
    }
    await this.copyModules();
  }

  /** The workspace that Terraform would choose in the user's folder. */
  async selectedWorkspace(): Promise<string> {
    const selected = await readFile(join(this.original.dataFolder, "environment"), "utf8").catch(() => "");
    return [this.env.TF_WORKSPACE, selected.trim()].find(Boolean) ?? "default";
  }

  /** Makes this the only state of the backend. */
  async putState(workspace: string, state: Uint8Array | string): Promise<void> {
    if (/[/\\]|^\.*$/.test(workspace)) {
      throw new Refusal(diagnose("verify-invalid-setting", "workspace", "Terraform takes no such name"));
    }
    await rm(this.states, { force: true, recursive: true });
    await mkdir(dirname(this.stateFile(workspace)), { recursive: true });
    await writeFile(this.stateFile(workspace), state, { mode: 0o600 });
  }

  private stateFile(workspace: string): string {
    return join(this.states, workspace === "default" ? "" : workspace, "terraform.tfstate");
  }

  /** Takes in the modules whose source is absolute or comes from a variable, which no reading of the files finds. */
  private async copyModules(): Promise<void> {
    const { mirror, original } = this;
    const records = await readManifest(this.dataFolder);
    for (const record of records) {
      const folder = resolve(original.folder, record.Dir);
      if (isWithin(folder, mirror.root)) continue;
      if (!isWithin(folder, original.dataFolder)) await copyConfiguration(mirror, original.folder, folder);
      if (isAbsolute(record.Dir)) record.Dir = mirror.pathOf(folder);
    }
    if (records.length === 0) return;
    await rm(join(this.dataFolder, MANIFEST));
    await writeFile(join(this.dataFolder, MANIFEST), JSON.stringify({ Modules: records }));
  }
}

async function readManifest(dataFolder: string): Promise<z.infer<typeof manifest>["Modules"]> {
  return (
    parseJson(manifest, await readFile(join(dataFolder, MANIFEST), "utf8").catch(() => ""))?.Modules ?? []
  );
}
