export const MAX_INPUT_BYTES = 512 * 1024 * 1024;
export const MAX_NESTING = 200;
/** Values that become objects in memory. Attributes don't count: they stay slices of the input. */
export const MAX_VALUES = 16_000_000;
