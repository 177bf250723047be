import { isIdentifier } from "../model/address/identifier.js";
import { finding, type Finding } from "../diagnostics/finding.js";

type Block = { readonly type?: string | null } | null;
type Entries = { readonly keys: readonly string[] } | null;

interface LegacyState {
  readonly backend?: Block;
  readonly remote?: Block;
  readonly modules?: readonly ({ readonly resources?: Entries; readonly outputs?: Entries } | null)[] | null;
}

/** A `backend` or `remote` block is dropped from a state. With nothing beside it, the file is no state at all. */
export function checkBackend(state: LegacyState): Finding[] {
  const isEmpty = !state.modules?.some(
    (module) => (module?.resources?.keys.length ?? 0) + (module?.outputs?.keys.length ?? 0) > 0,
  );
  const found = (["backend", "remote"] as const).flatMap((field) => {
    const type = state[field]?.type;
    if (!type) return [];
    return finding(
      isEmpty ? "backend-pointer" : "backend-dropped",
      `$.${field}`,
      isIdentifier(type) ? type : "named",
    );
  });
  return isEmpty ? found.slice(0, 1) : found;
}
