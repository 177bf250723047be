/** A schemas file for one provider. Each type is `{ version, attributes, blocks }`, with types for attributes. */
export function schemasFile(source, types) {
  const schemas = Object.entries(types).map(
    ([name, { version = 0, attributes = {}, blocks, isSdk = false }]) => {
      const typed = Object.entries(attributes).map(([attribute, type]) => [
        attribute,
        type.nesting_mode ? { nested_type: type } : { type },
      ]);
      const id = { type: "string", computed: true, optional: isSdk };
      return [
        name,
        { version, block: { attributes: { id, ...Object.fromEntries(typed) }, block_types: blocks } },
      ];
    },
  );
  return JSON.stringify({
    format_version: "1.0",
    provider_schemas: { [source]: { resource_schemas: Object.fromEntries(schemas) } },
  });
}

export const lockFile = (...providers) =>
  providers.map(([source, version]) => `provider "${source}" {\n  version = "${version}"\n}\n`).join("\n");
