import { hasReached } from "../../util/version.js";
import { EVERY_TYPE, type Condition, type Rule, type Verb } from "../rule.js";
import { warn } from "../verbs.js";
import { respellId, respellReference } from "./id-spelling.js";

/** The provider stores the first in lower case, and reads the second back as Azure has it. */
const KEPT_REFERENCES = new Set([
  "azurerm_virtual_machine.availability_set_id",
  "azurerm_role_assignment.scope",
]);

/** What lies outside resource groups, such as a platform image, is mostly written out in the configuration. */
const IN_GROUP = /^\/subscriptions\/[^/]+\/resourcegroups\//i;

const respellIds: Verb = ({ type, attributes, providerHas }) => {
  let needsRelease: string | undefined;
  const adoptsInId = (release: string): boolean => {
    if (!providerHas(release)) return false;
    if (needsRelease === undefined || hasReached(release, needsRelease)) needsRelease = release;
    return true;
  };
  const values: Record<string, string> = {};
  for (const name of attributes.names()) {
    if (name !== "id" && name !== "scope" && !name.endsWith("_id")) continue;
    const text = attributes.text(name);
    let respelled = text;
    if (name === "id") respelled = respellId(text, adoptsInId);
    else if (IN_GROUP.test(text) && !KEPT_REFERENCES.has(`${type}.${name}`)) {
      respelled = respellReference(text, providerHas);
    }
    if (respelled !== text) values[name] = respelled;
  }
  return { values, needsRelease };
};

/** The provider mends the spelling of a resource group's own id when it reads an assignment. */
const hasOldScope: Condition = ({ attributes, providerHas }) => {
  const scope = attributes.text("scope");
  return (
    IN_GROUP.test(scope) && /\/providers\//i.test(scope) && respellReference(scope, providerHas) !== scope
  );
};

export const ids = (): Rule[] => [
  {
    id: "azurerm-id-spelling",
    types: [EVERY_TYPE],
    since: "2.0.0",
    steps: [respellIds],
    summary:
      "gave its id, or those that it refers to, the upper and lower case that the provider now demands",
    harm: "The provider refuses an id such as `/resourcegroups/`, or replaces what refers to it",
  },
  {
    id: "azurerm-role-assignment-scope",
    types: ["azurerm_role_assignment"],
    since: "2.0.0",
    when: hasOldScope,
    steps: [
      warn(
        "Azure holds its `scope` in a spelling that the provider no longer gives to that object's id, so a reference to the id replaces the assignment",
        "Add `scope` to its `ignore_changes`, or let it be replaced at a time when the access may lapse",
      ),
    ],
    summary: "only warns, as each refresh brings the old spelling back",
    harm: "The assignment is replaced",
  },
];
