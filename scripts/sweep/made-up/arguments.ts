// Makes up a configuration that the old provider accepts, by learning from what it says is wrong.
import type { Problem, Provider } from "../plugin/provider.js";
import { allFields, isArgument, type Field, type Fields } from "../schema.js";
import type { Subject, Variant } from "../subject.js";
import { leaves, type Value, type Values } from "../values.js";
import { CANDIDATES, elementType, NUMBERS, sampleOf, wrap } from "./samples.js";

const MAX_ROUNDS = 60;
/** Some types, such as those of WAF, nest their blocks into many thousands of arguments. */
const MAX_OPTIONAL_DEPTH = 4;

export type Creation =
  | { readonly configuration: Values; readonly planned: Values; readonly refusal?: undefined }
  | { readonly refusal: string };

export class ArgumentMaker {
  private readonly fields: Fields;
  private readonly byPath: Map<string, Field>;
  /** What is learnt about a value holds for every variant. */
  private readonly learnt = new Map<string, Value>();
  private readonly untried = new Map<string, Value[]>();
  private forced = new Set<string>();
  private omitted = new Set<string>();

  constructor(
    private readonly subject: Subject,
    private readonly provider: Provider,
    private readonly type: string,
  ) {
    this.fields = provider.typeSchema(type).fields;
    this.byPath = new Map(allFields(this.fields));
  }

  valueOf(path: string, field: Field): Value {
    return this.learnt.get(path) ?? sampleOf(this.subject, this.type, path, field);
  }

  /** The first guess, of which the provider has not been asked. */
  draft(variant: Variant): Values {
    const { always = [], never = [] } = this.subject.types[this.type] ?? {};
    this.forced = new Set(always);
    this.omitted = new Set(["id", "timeouts", ...never]);
    return this.build(this.fields, variant, "");
  }

  /** A value that fails validation to the end is kept, as the plan doesn't depend on that. */
  async create(variant: Variant): Promise<Creation> {
    for (let round = 0; ; round++) {
      const configuration = round === 0 ? this.draft(variant) : this.build(this.fields, variant, "");
      const amend = (errors: readonly Problem[]): boolean =>
        round < MAX_ROUNDS && this.amend(errors, configuration);
      if (amend((await this.provider.validate(this.type, configuration)).errors)) continue;
      const { errors, value: planned } = await this.provider.plan(this.type, null, configuration);
      if (errors.length === 0 && planned) return { configuration, planned };
      if (!amend(errors)) return { refusal: errors[0]?.message ?? "It planned nothing" };
    }
  }

  private build(fields: Fields, variant: Variant, prefix: string): Values {
    const values: Values = {};
    for (const [name, field] of Object.entries(fields)) {
      const path = prefix + name;
      const isWanted =
        (variant === "full" || (variant === "blocks" && field.fields !== undefined)) &&
        path.split(".").length <= MAX_OPTIONAL_DEPTH;
      const isForced = [...this.forced].some((forced) => `${forced}.`.startsWith(`${path}.`));
      if (!isArgument(field) || this.omitted.has(path) || !(field.required || isForced || isWanted)) continue;
      const isGiven = this.subject.types[this.type]?.values?.[path] !== undefined;
      values[name] =
        field.fields && !isGiven
          ? wrap(this.build(field.fields, variant, `${path}.`), field.type)
          : this.valueOf(path, field);
    }
    return values;
  }

  /** Whether any of the errors led to a change. */
  private amend(errors: readonly Problem[], configuration: Values): boolean {
    const changed = new Set<string>();
    for (const error of errors.toSorted((one, other) => (one.message < other.message ? -1 : 1))) {
      const paths = this.blamed(error, configuration);
      if (paths.some((path) => changed.has(path))) continue;
      const path = this.amendOne(error.message, paths);
      if (path !== undefined) changed.add(path);
    }
    return changed.size > 0;
  }

  private amendOne(message: string, paths: readonly string[]): string | undefined {
    const omit = (path: string): boolean =>
      !this.byPath.get(path)?.required && !this.forced.has(path) && addNew(this.omitted, path);
    const force = (path: string): boolean => !this.omitted.has(path) && addNew(this.forced, path);

    if (/conflicts with|only one of|REMOVED|cannot be set|can't be set|unknown key/i.test(message)) {
      return paths.toSorted().findLast(omit);
    }
    if (/required field|is required|must be (specified|set)|Missing required/i.test(message)) {
      return paths.find(force) ?? paths.find(omit);
    }
    const [path] = paths;
    if (path === undefined) return undefined;
    return this.tryNext(path, message) || omit(path) ? path : undefined;
  }

  private tryNext(path: string, message: string): boolean {
    const field = this.byPath.get(path);
    if (!field || field.fields || this.subject.types[this.type]?.values?.[path] !== undefined) return false;
    if (!this.untried.has(path)) {
      const element = elementType(field.type);
      const strings = [...suggestions(message), ...(this.subject.candidates ?? []), ...CANDIDATES];
      const numbers = [...(message.match(/(?<![\w.])\d+(?![\w.])/g) ?? []).map(Number), ...NUMBERS];
      this.untried.set(path, element === "string" ? strings : element === "number" ? numbers : [false]);
    }
    const next = this.untried.get(path)?.shift();
    if (next === undefined) this.learnt.delete(path);
    else this.learnt.set(path, wrap(next, field.type));
    return next !== undefined;
  }

  /** The arguments that an error is about. Older providers name them only in its text, or quote only the value. */
  private blamed({ message, path }: Problem, configuration: Values): string[] {
    const stated = path.filter((step) => typeof step === "string").join(".");
    const named = (message.match(/[a-z][\w.]*\w/g) ?? []).map((word) => word.replace(/\.\d+\b/g, ""));
    const quoted = leaves(configuration, this.fields)
      .filter(([, value]) => typeof value === "string" && value.length > 3 && message.includes(value))
      .map(([at]) => at);
    // A plain word such as "name" or "value" may be the message's own, so a path that stands out comes first.
    const standsOut = (word: string): boolean => /[._]/.test(word) || message.includes(`"${word}"`);
    const all = [stated, ...named.filter(standsOut), ...quoted, ...named];
    return [...new Set(all)].filter((one) => this.byPath.has(one));
  }
}

const addNew = (set: Set<string>, member: string): boolean => !set.has(member) && set.add(member).has(member);

/** The values that a message lists in brackets or quotes. */
function suggestions(message: string): string[] {
  const listed = /one of \[([^\]]*)\]/.exec(message)?.[1]?.match(/[^\s",]+/g);
  const quoted = Array.from(message.matchAll(/["'`]([\w.:/-]+)["'`]/g), ([, word = ""]) => word);
  return (listed ?? [...quoted.slice(1), ...(message.match(/\b[A-Z][A-Z_\d]{2,}\b/g) ?? [])]).slice(0, 6);
}
