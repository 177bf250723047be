import { parseSource, shortSource, sourceType } from "../model/address/source.js";
import { flag } from "../options/spelling.js";
import { allRules } from "../providers/knowledge.js";
import type { Rule } from "../providers/rule.js";
import { groupBy } from "../util/collections.js";
import { blockOf } from "./addresses.js";
import type { Candidate } from "./candidate.js";

const PROVIDER_OF_RESOURCE = /"provider": ?"(?:module\.[^"]*)?provider\[\\"([\w.:/-]+)\\"\]/g;

/** What the upgrade knows that may explain a plan. Each answer is whole sentences, with no value in them. */
export class History {
  private readonly moves = new Map<string, string>();
  private readonly oldNames = new Map<string, string>();
  private readonly byBlock: Map<string, { readonly text: string; readonly argument?: string | undefined }[]>;
  private readonly sources: readonly string[];
  private readonly skipped: readonly Rule[];

  constructor(
    private readonly candidate: Omit<Candidate, "content">,
    state: Buffer,
  ) {
    const { changes, todo, diagnostics, skippedRules } = candidate;
    this.skipped = skippedRules.length > 0 ? allRules().filter(({ id }) => skippedRules.includes(id)) : [];
    for (const change of changes) {
      if (change.kind !== "renamed" && change.kind !== "retyped") continue;
      const text = `The upgrade moved ${blockOf(change.from)} to ${blockOf(change.to)}: make the same change in the configuration.`;
      this.moves.set(blockOf(change.from), text).set(blockOf(change.to), text);
      if (change.kind === "renamed") this.oldNames.set(change.to, change.from);
    }
    const edits = todo
      .filter(({ kind }) =>
        /^(declare-block|keep-old-default|empty-to-null|follow-rule|replace-type)$/.test(kind),
      )
      .flatMap(({ addresses, text, argument }) => addresses.map((address) => ({ address, text, argument })));
    const troubles = diagnostics
      .filter(({ code }) => code === "rule-cannot-repair")
      .map(({ address, message }) => ({ address, text: message }));
    this.byBlock = groupBy([...edits, ...troubles], ({ address }) => blockOf(address));
    const sources = Array.from(
      state.toString("latin1").matchAll(PROVIDER_OF_RESOURCE),
      ([, source = ""]) => source,
    );
    this.sources = [...new Set(sources)].flatMap((source) => parseSource(source) ?? []);
  }

  /** A rename or a change of type that the block, or a module around it, was part of. */
  moveOf(address: string): string | undefined {
    for (let block = blockOf(address); block !== ""; block = block.replace(/\.?[^.]*$/, "")) {
      const move = this.moves.get(block);
      if (move !== undefined) return move;
    }
    return undefined;
  }

  /** What `--rename` must call a block of the result. Nothing, if its type or a module around it has moved. */
  nameInInput(block: string): string | undefined {
    return this.oldNames.get(block) ?? (this.moveOf(block) === undefined ? block : undefined);
  }

  /** What the checklist and the rules said of a block: of it as a whole, or of one of these attributes. */
  adviceFor(address: string, attributes: readonly string[] = []): string[] {
    const isAbout = (argument: string): boolean =>
      attributes.some((path) => `${argument}.`.startsWith(`${path}.`) || path.startsWith(`${argument}.`));
    const advice = (this.byBlock.get(blockOf(address)) ?? []).filter(
      ({ argument }) => argument === undefined || isAbout(argument),
    );
    return [...new Set(advice.map(({ text }) => text))];
  }

  /** The rules for a type that were turned off. */
  skippedRules(type: string): string[] {
    return this.skipped
      .filter(({ types }) => types.includes(type))
      .map(({ id }) => `A rule for this type is turned off: leave out ${flag("--skip-rule", id)}.`);
  }

  /** The types that their provider lacks, with the way on for each. */
  goneTypes(): { readonly type: string; readonly text: string }[] {
    return this.candidate.todo.flatMap(({ kind, type = "", text }) =>
      kind === "replace-type" ? { type, text } : [],
    );
  }

  /** Compares a provider that Terraform used or looked for with those of the same name in the state. */
  sourceMismatch(used: string): string | undefined {
    const source = parseSource(used);
    if (source === undefined || this.sources.includes(source)) return undefined;
    const stored = this.sources.find((other) => sourceType(other) === sourceType(source));
    return (
      stored &&
      `The state has the provider ${shortSource(stored)}, and the configuration another of that name: make required_providers and --provider-source agree.`
    );
  }

  /** The state's own spelling of a provider that Terraform named. */
  storedSource(named: string): string | undefined {
    const source = parseSource(named);
    return source !== undefined && this.sources.includes(source) ? shortSource(source) : undefined;
  }
}
