import { cachedFile } from "../sweep/plugin/cache.js";
import { Provider, schemaOf } from "../sweep/plugin/provider.js";
import { managedTypes, type ProviderSchema, type TypeSchema } from "../sweep/schema.js";

/** What the program of one release says of itself. */
export interface Release {
  readonly version: string;
  readonly types: ProviderSchema["types"];
  readonly framework: ReadonlySet<string>;
}

export async function readRelease(name: string, version: string): Promise<Release> {
  const schema = await schemaOf({ name, version });
  const { types } = schema;
  const framework = managedTypes(schema).some((type) => types[type] && looksLikeFramework(types[type]))
    ? await cachedFile(`${name}-${version}.framework`, () => typesThatRefuseFlat(name, version))
    : [];
  return { version, types, framework: new Set(framework) };
}

/** The old SDK adds an `id` that is optional and computed. */
export const looksLikeFramework = ({ fields }: TypeSchema): boolean => fields.id?.optional !== true;

/** A schema only gives a sign of the plugin framework. The proof is that the provider refuses flat attributes. */
export async function typesThatRefuseFlat(name: string, version: string): Promise<string[]> {
  const provider = await Provider.open({ name, version });
  const refusing: string[] = [];
  for (const type of managedTypes(provider.schema)) {
    const instance = { schema_version: provider.typeSchema(type).version, attributes_flat: { id: "a" } };
    const { errors } = await provider.upgrade(type, instance);
    if (errors.some(({ message }) => /flatmap/i.test(message))) refusing.push(type);
  }
  await provider.stop();
  return refusing;
}
