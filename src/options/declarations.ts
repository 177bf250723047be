/** The Terraform that will read the result. `1.x` serves 0.13 and later, and OpenTofu. */
export type Target = "0.12" | "1.x";

export const TARGETS: readonly [Target, ...Target[]] = ["0.12", "1.x"];

/** What the library takes for each kind of option. The command takes a path for `contents`. */
interface ValueByKind {
  target: Target;
  switch: boolean;
  list: readonly string[];
  pairs: Readonly<Record<string, string>>;
  contents: string | Uint8Array;
}

export type OptionKind = keyof ValueByKind;

export interface OptionDeclaration {
  readonly flag: string;
  readonly kind: OptionKind;
  /** What the help calls the flag's argument. */
  readonly argument?: string;
  readonly help: string;
  /** Whether the option is an error at the target 0.12. */
  readonly needs1x?: boolean;
}

/** Every option of an upgrade. The flag, the library's option, its check and its line in the manual come from here. */
export const OPTIONS = {
  /** The default is `0.12`. */
  target: { flag: "--target", kind: "target", argument: "version", help: "the Terraform to write for" },
  /** Fail on a warning. */
  strict: { flag: "--strict", kind: "switch", help: "fail a state that has a warning" },
  /** Warnings that don't fail a strict run, each as `CODE` or `CODE:ADDRESS`. */
  allow: {
    flag: "--allow",
    kind: "list",
    argument: "code[:address]",
    help: "accept a warning under --strict, or a finding of --verify",
  },
  /** New addresses by old ones, such as `{ "module.1st": "module.first" }`. */
  renames: {
    flag: "--rename",
    kind: "pairs",
    argument: "old=new",
    help: "rename a module, resource, provider or output",
  },
  /** Give every invalid name a valid one. */
  fixNames: { flag: "--fix-names", kind: "switch", help: "give every invalid name a valid one" },
  /** For each resource whose instances name several providers, the one to use. */
  useProviders: {
    flag: "--use-provider",
    kind: "pairs",
    argument: "resource=config",
    help: "choose among the providers that a resource's instances name",
  },
  /** Source addresses by legacy provider name. Like all the options below, it needs the target `1.x`. */
  providerSources: {
    flag: "--provider-source",
    kind: "pairs",
    argument: "name=address",
    help: "the source of a provider, as [HOST/]NAMESPACE/TYPE",
    needs1x: true,
  },
  /** The versions that will read the result, by provider name. */
  providerVersions: {
    flag: "--provider-version",
    kind: "pairs",
    argument: "name=version",
    help: "the exact provider version that you will use",
    needs1x: true,
  },
  /** The contents of a `.terraform.lock.hcl`. */
  lockFile: {
    flag: "--lock-file",
    kind: "contents",
    argument: "file",
    help: "a .terraform.lock.hcl other than the state's own",
    needs1x: true,
  },
  /** The output of `terraform providers schema -json`. */
  schemas: {
    flag: "--schemas",
    kind: "contents",
    argument: "file",
    help: "the output of `terraform providers schema -json`",
    needs1x: true,
  },
  /** Types in `schemas` to give typed attributes, even though they look like types on the old SDK. */
  expand: {
    flag: "--expand",
    kind: "list",
    argument: "type",
    help: "type the attributes of this type from the schemas",
    needs1x: true,
  },
  /** New resource types by old ones, such as `{ azurerm_sql_server: "azurerm_mssql_server" }`. */
  retypes: {
    flag: "--retype",
    kind: "pairs",
    argument: "old=new",
    help: "move every object of a type to another type",
    needs1x: true,
  },
  /** Leave out the data sources that today's Terraform has not read yet. */
  dropDataSources: {
    flag: "--drop-data-sources",
    kind: "switch",
    help: "leave out data sources, which the next plan reads again",
    needs1x: true,
  },
  /** The IDs of provider rules to turn off. */
  skipRules: {
    flag: "--skip-rule",
    kind: "list",
    argument: "id",
    help: "turn off a provider rule",
    needs1x: true,
  },
} as const satisfies Record<string, OptionDeclaration>;

export type OptionName = keyof typeof OPTIONS;

export type UpgradeOptions = {
  readonly [Name in keyof typeof OPTIONS]?: ValueByKind[(typeof OPTIONS)[Name]["kind"]];
};

export const DECLARED_OPTIONS = Object.entries(OPTIONS) as readonly (readonly [
  OptionName,
  OptionDeclaration,
])[];
