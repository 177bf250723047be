// Together these keep a run inside a heap of 2 GB. docs/limits.md has the reasons.

export const MAX_INPUT_BYTES = 512 * 1024 * 1024;
export const MAX_NESTING = 200;
/** Escaping can make a string six times as long, and V8 has no string of 512 MiB. */
export const MAX_STRING_BYTES = 64 * 1024 * 1024;
/** Values that are built in memory. */
export const MAX_VALUES = 4_000_000;
/** Those of them that cost the most: objects, lists, unknown fields, and whatever stands in an object's place. */
export const MAX_CONTAINERS = 1_000_000;
/** Values inside slices, which cost little until a pass decodes them. */
export const MAX_SLICED_VALUES = 8_000_000;
/** Fewer than the containers, so that any slice can be decoded. */
export const MAX_VALUES_IN_SLICE = 500_000;
