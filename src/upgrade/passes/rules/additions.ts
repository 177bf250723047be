import { formatProvider } from "../../../model/address/provider.js";
import { formatLocalResource, formatResource } from "../../../model/address/resource.js";
import { NO_ATTRIBUTES } from "../../../model/attributes/flat.js";
import { withValues } from "../../../model/attributes/edit.js";
import { AttributeView } from "../../../model/attributes/view.js";
import { formatInstance, type Instance, type Resource } from "../../../model/state.js";
import { memoize, NONE } from "../../../util/collections.js";
import type { Edit } from "../../../providers/rule.js";

/** The objects that rules add to a state, kept apart from all that it holds already. */
export class Additions {
  private readonly added = new Map<string, Resource & { instances: Instance[] }>();
  private readonly ofType = memoize((type: string) => {
    const all = [...this.legacy, ...this.modern].filter(
      (other) => other.mode === "managed" && other.type === type,
    );
    const modern = new Set(this.modern);
    return {
      ids: new Set(
        all.flatMap(({ instances }) => instances.map((object) => AttributeView.of(object).text("id"))),
      ),
      objects: new Set(
        all.flatMap((other) =>
          other.instances.map(({ key }) => formatInstance(other, { key, deposed: undefined })),
        ),
      ),
      // An object can join a resource only under the same provider, and a modern resource is never touched.
      providers: new Map(
        all.map((other) => [formatResource(other), modern.has(other) ? "" : formatProvider(other.provider)]),
      ),
    };
  });

  constructor(
    private readonly legacy: readonly Resource[],
    private readonly modern: readonly Resource[],
  ) {}

  holds(type: string, id: string): boolean {
    return this.ofType(type).ids.has(id);
  }

  /** Adds an object beside `origin`, unless its address is taken. */
  add(owner: Resource, origin: Instance, { type, attributes }: NonNullable<Edit["adds"]>): boolean {
    const { ids, objects, providers } = this.ofType(type);
    const address = formatResource({ ...owner, type });
    const provider = formatProvider(owner.provider);
    if (
      objects.has(formatInstance({ ...owner, type }, origin)) ||
      (providers.get(address) ?? provider) !== provider
    ) {
      return false;
    }

    const blank: Instance = {
      key: origin.key,
      tainted: false,
      deposed: undefined,
      schemaVersion: 0,
      typed: undefined,
      flat: NO_ATTRIBUTES,
      sensitiveAttributes: undefined,
      private: undefined,
      dependencies: NONE,
      dependsOn: [formatLocalResource(owner)],
      unknownFields: undefined,
    };
    const instance = withValues(blank, attributes);
    ids.add(AttributeView.of(instance).text("id"));
    const resource = this.added.get(address) ?? { ...owner, type, instances: [], unknownFields: undefined };
    resource.instances.push(instance);
    this.added.set(address, resource);
    return true;
  }

  mergeInto(resources: readonly Resource[]): readonly Resource[] {
    if (this.added.size === 0) return resources;
    const remaining = new Map(this.added);
    const merged = resources.map((resource) => {
      const joining = remaining.get(formatResource(resource));
      remaining.delete(formatResource(resource));
      return joining ? { ...resource, instances: [...resource.instances, ...joining.instances] } : resource;
    });
    return [...merged, ...remaining.values()];
  }
}
