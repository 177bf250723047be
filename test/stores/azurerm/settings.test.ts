// What is decided before any request. Azurite is in test/terraform/backends/azurerm.test.ts.
import { describe, expect, it } from "vitest";
import { openAzurerm } from "../../../src/stores/azurerm/index.js";
import { workspace } from "../../support/command.js";

const PLACE = { storage_account_name: "account", container_name: "states", key: "app.tfstate" };
const PRINCIPAL = { tenant_id: "t", client_id: "c", resource_group_name: "g", subscription_id: "s" };
const open = (settings, env = {}) =>
  openAzurerm({ ...PLACE, ...settings }, { folder: workspace({ secret: "other\n" }).folder, env });

describe("azurerm's settings", () => {
  it.each([
    [{}, {}, "core.windows.net"],
    [{ environment: "AzureChinaCloud" }, {}, "core.chinacloudapi.cn"],
    [{ environment: null }, { ARM_ENVIRONMENT: "usgovernment" }, "core.usgovcloudapi.net"],
  ])(
    "put the state of %j and %j under %s, and keep the token out of its names",
    async (settings, env, suffix) => {
      const { name, identity } = (await open({ sas_token: "?sig=hunter2", ...settings }, env)).store(
        "staging",
      );
      expect(name).toBe("azurerm://account/states/app.tfstateenv:staging");
      expect(identity).toContain(`"https://account.blob.${suffix}/states"`);
      expect(identity).not.toContain("hunter2");
    },
  );

  it("need no identity beside an access key", async () => {
    const unused = {
      client_certificate_path: "missing",
      arm_client_secret: "x",
      use_cli: true,
      timeout_seconds: 5,
    };
    expect(
      (await open({ ...PRINCIPAL, ...unused }, { ARM_ACCESS_KEY: "a2V5" })).store("default").name,
    ).toMatch(/app.tfstate$/);
  });

  it.each([
    [{ key: "" }, "key is missing"],
    [{ storage_account_name: "hunter2.example/" }, "storage_account_name must be"],
    [{ access_key: "hunter2", environment: "stack" }, "environment must be"],
    [{ access_key: "hunter2", endpoint: "https://127.0.0.1" }, "endpoint is not implemented"],
    [{ resource_group_name: "g" }, "the Azure CLI's login (use_cli) needs a program"],
    [{ ...PRINCIPAL, client_certificate: "hunter2" }, "client_certificate is not implemented"],
    [{ ...PRINCIPAL, client_secret: "hunter2", client_secret_file_path: "secret" }, "client_secret differs"],
    [{ ...PRINCIPAL, client_secret: "hunter2", resource_group_name: null }, "resource_group_name is missing"],
    [{ ...PRINCIPAL, client_secret: "hunter2", subscription_id: null }, "subscription_id is missing"],
  ])("refuse %j by name", async (settings, words) => {
    const { diagnostic } = await open(settings).catch((error) => error);
    expect(diagnostic.message).toContain(words);
    expect(diagnostic.message).not.toContain("hunter2");
  });
});
