/** From the most harm, if it is neglected, to the least. */
export const TODO_KINDS = [
  "rename-block",
  "declare-block",
  "keep-old-default",
  "empty-to-null",
  "follow-rule",
  "changed-meaning",
  "replace-type",
  "remove-argument",
  "add-argument",
  "required-providers",
  "unresolved-dependency",
] as const;

export type TodoKind = (typeof TODO_KINDS)[number];

/** One edit that the configuration needs. It holds no value from the state. */
export interface Todo {
  readonly kind: TodoKind;
  /** The resource type, where the edit is about one. */
  readonly type?: string;
  /** The argument's path, such as `disk.size`. */
  readonly argument?: string;
  /** What takes the place of the argument, the type or the address. */
  readonly replacement?: string;
  /** Whether a plan replaces or destroys an object without it. */
  readonly losesObject: boolean;
  /** What to do, with names in backticks. */
  readonly text: string;
  /** HCL, with placeholders for values. */
  readonly snippet?: string;
  /** The resources, modules or outputs that it is for. The root module is the empty string. */
  readonly addresses: readonly string[];
}

/** An edit before its addresses are gathered. */
export type Edit = Omit<Todo, "addresses">;

export interface PlacedEdit {
  readonly edit: Edit;
  readonly address: string;
}
