import type { Rule, Verb } from "../rule.js";
import { beyondRepair } from "../verbs.js";

/** The id of an item is a URL, whose host starts with the vault's name. No two vaults in a cloud have the same name. */
const findVault: Verb = ({ attributes, stateFind }) => {
  const name = /^https:\/\/([^./]+)\./.exec(attributes.text("id"))?.[1];
  const id = name && stateFind("azurerm_key_vault", "name", name)?.text("id");
  return id
    ? { values: { key_vault_id: id } }
    : beyondRepair(
        "it has no `key_vault_id`, its vault is not in this state, and no refresh sets that, so it would be replaced",
        "Take it out with `terraform state rm`, and import it again by its id",
      );
};

export const keyVaultItems = (): Rule => ({
  id: "azurerm-key-vault-item-parent",
  types: ["azurerm_key_vault_secret", "azurerm_key_vault_key", "azurerm_key_vault_certificate"],
  since: "2.0.0",
  when: ({ attributes, isDeposed }) => attributes.text("key_vault_id") === "" && !isDeposed,
  steps: [findVault],
  summary: "stored the id of its vault, which the state has",
  harm: "The secret, key or certificate is replaced, even after a refresh",
});
