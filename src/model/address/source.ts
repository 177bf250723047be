const TERRAFORM_REGISTRY = "registry.terraform.io";
const OPENTOFU_REGISTRY = "registry.opentofu.org";
/** The namespace that Terraform 0.13 gave to a provider whose source it didn't know yet. */
const LEGACY_NAMESPACE = "-";

const PART = /^[a-z\d](?:-?[a-z\d])*$/;
const HOST = /^[a-z\d]([a-z\d-]*[a-z\d])?(\.[a-z\d]([a-z\d-]*[a-z\d])?)*(:\d{1,5})?$/;

/** `[HOST/]NAMESPACE/TYPE` in the full, lower-case form that serves both Terraform and OpenTofu. */
export function parseSource(text: string): string | undefined {
  const source = parseSourceAsGiven(text);
  return source?.startsWith(`${OPENTOFU_REGISTRY}/`)
    ? TERRAFORM_REGISTRY + source.slice(OPENTOFU_REGISTRY.length)
    : source;
}

/** The same with OpenTofu's host left as it is. `tofu show` finds no schema under Terraform's. */
export function parseSourceAsGiven(text: string): string | undefined {
  const parts = text.toLowerCase().split("/");
  const [host, namespace, type, excess] = parts.length === 2 ? [TERRAFORM_REGISTRY, ...parts] : parts;
  if (host === undefined || namespace === undefined || type === undefined || excess !== undefined) {
    return undefined;
  }
  // Terraform refuses a type that starts with `terraform-`: it is the name of a repository, not of a provider.
  if (!HOST.test(host) || !PART.test(namespace) || !PART.test(type) || type.startsWith("terraform-")) {
    return undefined;
  }
  return `${host}/${namespace}/${type}`;
}

export function sourceType(source: string): string {
  return source.slice(source.lastIndexOf("/") + 1);
}

export function isLegacySource(source: string): boolean {
  return source.split("/").at(-2) === LEGACY_NAMESPACE;
}

/** The form that people write: without the default registry. */
export function shortSource(source: string): string {
  return source.startsWith(`${TERRAFORM_REGISTRY}/`) ? source.slice(TERRAFORM_REGISTRY.length + 1) : source;
}
