import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { diagnose } from "../../diagnostics/diagnostic.js";
import { Refusal, refusing } from "../../system/errors.js";
import { lookUp } from "../../util/collections.js";
import type { BackendContext, BackendSettings } from "../backend.js";

/** A setting's name, or its names with the one that wins first. */
type Names = string | readonly string[];

const TRUE = /^(1|t|true)$/i;
const FALSE = /^(0|f|false)$/i;

/**
 * Reads a backend's settings as any Terraform wrote them: 0.11 writes strings for every type, and 1.x writes null
 * for what is unset. Each reader falls back on the environment variables that follow the name. It remembers what was
 * asked for, so that `refuseRest` can name a setting that nothing honours. No refusal holds a value.
 */
export class Settings {
  private readonly asked = new Set<string>();
  private readonly blocks: Settings[] = [];

  constructor(
    private readonly values: BackendSettings,
    readonly context: BackendContext,
    private readonly prefix = "",
  ) {}

  text(names: Names, ...variables: string[]): string | undefined {
    const [name, value] = this.find(names, variables);
    if (value === undefined || typeof value === "string") return value;
    if (typeof value === "number" || typeof value === "boolean") return String(value);
    throw this.refusal(name, "must be a string");
  }

  required(names: Names, ...variables: string[]): string {
    const value = this.text(names, ...variables);
    if (value === undefined) throw this.refusal(names, "is missing");
    return value;
  }

  has(name: string): boolean {
    return !isUnset(lookUp(this.values, name));
  }

  /** For the few settings where the empty string differs from none. */
  isEmptyString(name: string): boolean {
    return lookUp(this.values, name) === "";
  }

  flag(names: Names, ...variables: string[]): boolean | undefined {
    const value = this.text(names, ...variables);
    if (value === undefined) return undefined;
    if (TRUE.test(value) || FALSE.test(value)) return TRUE.test(value);
    throw this.refusal(names, "must be true or false");
  }

  /** An HTTP or HTTPS address. */
  url(names: Names, ...variables: string[]): URL | undefined {
    const value = this.text(names, ...variables);
    if (value === undefined) return undefined;
    if (/^https?:\/\//i.test(value) && URL.canParse(value)) return new URL(value);
    throw this.refusal(names, "must be an HTTP or HTTPS address");
  }

  list(name: string): string[] | undefined {
    const [, value] = this.find(name, []);
    if (value === undefined) return undefined;
    if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
    throw this.refusal(name, "must be a list of strings");
  }

  map(name: string): Record<string, string> | undefined {
    const value = this.object(name);
    if (value && Object.values(value).some((item) => typeof item !== "string")) {
      throw this.refusal(name, "must be a map of strings");
    }
    return value as Record<string, string> | undefined;
  }

  /** Nested settings, which `refuseRest` covers too. Empty ones, if the block is unset. */
  block(name: string): Settings {
    const block = new Settings(this.object(name) ?? {}, this.context, `${this.prefix}${name}.`);
    this.blocks.push(block);
    return block;
  }

  /** A path as Terraform takes it: from the working folder, or from home after `~`. */
  resolvePath(path: string): string {
    const { env, folder } = this.context;
    return /^~($|[\\/])/.test(path) ? join(env.HOME ?? homedir(), path.slice(1)) : resolve(folder, path);
  }

  /** The contents of the file that a setting names. */
  file(names: Names, ...variables: string[]): Buffer | undefined {
    const path = this.text(names, ...variables);
    if (path === undefined) return undefined;
    return refusing(
      (cause) => this.refusal(names, `names a file that can't be read: ${cause}`).diagnostic,
      () => readFileSync(this.resolvePath(path)),
    );
  }

  /** Accepts settings that have no bearing on where or how the state is stored. */
  ignore(...names: string[]): void {
    for (const name of names) this.asked.add(name);
  }

  /** Call it last. A setting that we have never heard of may move the state, so it is refused unless it is off. */
  refuseRest(): void {
    for (const [name, value] of Object.entries(this.values)) {
      if (this.asked.has(name) || isUnset(value) || value === false || value === "false") continue;
      throw this.refusal(name, "is not implemented");
    }
    for (const block of this.blocks) block.refuseRest();
  }

  /** `cause` completes "The backend setting NAME". */
  refusal(names: Names, cause: string): Refusal {
    return new Refusal(
      diagnose("unsupported-backend-setting", "", this.prefix + this.find(names, [])[0], cause),
    );
  }

  private object(name: string): BackendSettings | undefined {
    const [, found] = this.find(name, []);
    const value: unknown = Array.isArray(found) && found.length === 1 ? found[0] : found;
    if (value === undefined || isObject(value)) return value;
    throw this.refusal(name, "must be an object");
  }

  private find(names: Names, variables: readonly string[]): [name: string, value: unknown] {
    const all = typeof names === "string" ? [names] : names;
    this.ignore(...all);
    const name = all.find((one) => !isUnset(lookUp(this.values, one)));
    if (name !== undefined) return [name, this.values[name]];
    return [all[0] ?? "", variables.map((variable) => this.context.env[variable]).find(Boolean)];
  }
}

export function isObject(value: unknown): value is BackendSettings {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isUnset(value: unknown): boolean {
  if (value === undefined || value === null || value === "") return true;
  return typeof value === "object" && Object.keys(value).length === 0;
}
