import { ruleId } from "../per-type.js";
import type { Rule, StoredObject, Verb } from "../rule.js";
import { derive, rewrite } from "../verbs.js";

/** What the rules of one kind have in common. */
export interface RuleKind extends Pick<Rule, "summary" | "harm"> {
  /** It ends the id of each. */
  readonly suffix: string;
}

/** Makes the rows of a table whose rules differ only in their type, release and steps. */
export function rowsOf({ suffix, ...texts }: RuleKind) {
  return (type: string, since: string, ...steps: Verb[]): Rule => ({
    id: ruleId(type, suffix),
    types: [type],
    since,
    steps,
    ...texts,
  });
}

/** The id of the object that this one lies in, up to the name that follows `segment`. Empty if there is none. */
export function ancestorId({ attributes }: StoredObject, segment: string): string {
  const steps = attributes.text("id").split("/");
  const wanted = segment.toLowerCase();
  // Names take turns with segments, and may be spelled like one.
  const position = steps.findLastIndex((step, at) => at % 2 === 1 && step.toLowerCase() === wanted);
  return position < 0 || position + 1 === steps.length ? "" : steps.slice(0, position + 2).join("/");
}

export function ancestor(path: string, segment: string): Verb {
  return derive(path, (object) => ancestorId(object, segment));
}

/** Gives a value the spelling that it has among these, which differ from it only in case. */
export function spell(path: string, ...spellings: string[]): Verb {
  return rewrite(path, (text) => spellings.find((one) => one.toLowerCase() === text.toLowerCase()) ?? text);
}

/** Stores whether an older attribute has this text, in any case. */
export function flag(path: string, from: string, text: string): Verb {
  return ({ attributes }) => {
    const old = attributes.text(from).toLowerCase();
    return old === "" ? undefined : { values: attributes.missing({ [path]: old === text.toLowerCase() }) };
  };
}

/** Stores a list of the one value that an older attribute has. The stars of both paths stand for the same element. */
export function listOf(path: string, from: string): Verb {
  return ({ attributes }) => {
    const targets = attributes.paths(path);
    const values = attributes.paths(from).flatMap((source, position) => {
      const [target = "", text] = [targets[position], attributes.text(source)];
      return text !== "" && attributes.elementKeys(target).length === 0 ? [[target, [text]] as const] : [];
    });
    return { values: Object.fromEntries(values) };
  };
}
