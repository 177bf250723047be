const STRING_KEY = /\["(?:[^"\\]|\\.)*"\]/g;
const NAME = String.raw`[\p{ID_Continue}-]+(?:\[(?:\d+|\*)\])?`;
const ADDRESS = new RegExp(String.raw`^${NAME}(?:\.${NAME})+$`, "u");

/** An address of Terraform's as we may print it. A key of `for_each` is a value, so a star stands for it. */
export function withoutValues(address: string): string {
  const masked = address.replace(STRING_KEY, "[*]");
  return ADDRESS.test(masked) ? masked : "";
}

/** The block of the configuration that an address belongs to. */
export function blockOf(address: string): string {
  return address
    .replace(STRING_KEY, "")
    .replace(/\[(\d+|\*)\]/g, "")
    .replace(/ \(deposed .*/, "");
}
