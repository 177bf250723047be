// Azure ignores the case of an id and answers in several spellings. Today's provider takes only one.
import { memoize } from "../../util/collections.js";

const NAMESPACES = `
  AAD AlertsManagement AnalysisServices ApiManagement AppConfiguration AppPlatform Attestation Authorization Automation
  AVS AzureActiveDirectory AzureStackHCI Batch Blueprint BotService Cache Cdn CertificateRegistration CognitiveServices
  Communication Compute Consumption ContainerInstance ContainerRegistry ContainerService CostManagement CustomProviders
  DataBoxEdge Databricks DataFactory DataMigration DataProtection DataShare DBforMySQL DBforPostgreSQL
  DesktopVirtualization Devices DevTestLab DigitalTwins DocumentDB EventGrid EventHub GuestConfiguration
  HardwareSecurityModules HDInsight HealthBot HealthcareApis Insights IoTCentral KeyVault Kusto LoadTestService Logic
  MachineLearningServices Maintenance ManagedIdentity ManagedServices Management Maps MarketplaceOrdering NetApp Network
  NotificationHubs OperationalInsights OperationsManagement PolicyInsights Portal PowerBIDedicated Purview
  RecoveryServices Relay Resources Search Security SecurityInsights ServiceBus ServiceFabric SignalRService Solutions Sql
  SqlVirtualMachine Storage StorageCache StorageSync StreamAnalytics Subscription Synapse Web`;

/** By namespace and segment: the release that began to spell it so. It has no upgrader for the ids that were stored. */
const WITHOUT_UPGRADER = {
  "CustomProviders/resourceProviders": "3.29.0",
  "Management/managementGroups": "4.3.0",
  "Network/AzureEndpoints": "2.95.0",
  "Network/ExternalEndpoints": "2.95.0",
  "Network/NestedEndpoints": "2.95.0",
  "Network/p2sVpnGateways": "1.38.0",
  "OperationalInsights/linkedServices": "2.86.0",
  "Relay/authorizationRules": "2.74.0",
  "Sql/failoverGroups": "1.33.0",
};

/** The same for the segments that an upgrader respells in the object's own id, but not in references to the object. */
const WITH_UPGRADER = {
  "AppPlatform/spring": "3.35.0",
  "Cache/redis": "3.43.0",
  "DesktopVirtualization/hostPools": "2.38.0",
  "Devices/iotHubs": "3.35.0",
  "DevTestLab/virtualNetworks": "2.87.0",
  "EventHub/authorizationRules": "3.14.0",
  "Insights/actionGroups": "2.81.0",
  "Insights/webTests": "2.83.0",
  "Kusto/clusters": "3.35.0",
  "Kusto/databases": "3.35.0",
  "Network/applicationGatewayWebApplicationFirewallPolicies": "3.68.0",
  "Network/dnsZones": "3.27.0",
  "Network/frontDoors": "2.24.0",
  "ServiceBus/authorizationRules": "3.19.0",
  "SignalRService/signalR": "2.86.0",
  "StreamAnalytics/streamingJobs": "3.34.0",
  "Web/serverFarms": "3.89.0",
};

interface Segment {
  readonly spelling: string;
  readonly since: string;
}

const segmentsOf = memoize(
  (table: Readonly<Record<string, string>>): ReadonlyMap<string, Segment> =>
    new Map(
      Object.entries(table).map(([path, since]) => [
        `microsoft.${path.toLowerCase()}`,
        { spelling: path.slice(path.indexOf("/") + 1), since },
      ]),
    ),
);

const namespacesOf = memoize(
  (names: string): ReadonlyMap<string, string> =>
    new Map(names.split(/\s+/).map((name) => [`microsoft.${name.toLowerCase()}`, `Microsoft.${name}`])),
);

const OUTER_SEGMENTS = new Map([
  ["subscriptions", "subscriptions"],
  ["resourcegroups", "resourceGroups"],
]);

/** Whether to give a segment the spelling that it has had since this release. */
export type Adopts = (release: string) => boolean;

/** An object's own id. One that joins several with `|`, or extends another's, follows the spelling of those objects. */
export function respellId(id: string, adopts: Adopts): string {
  const parts = id.split("|");
  return parts.map((part) => respell(part, parts.length === 1, adopts)).join("|");
}

/** The id of another object, as it will be once the provider has upgraded that object. */
export function respellReference(id: string, adopts: Adopts): string {
  return respell(id, false, adopts);
}

function respell(id: string, isOwn: boolean, adopts: Adopts): string {
  if (!/^\/(subscriptions|providers)\//i.test(id)) return id;
  const steps = id.split("/");
  const ownStart = isOwn ? steps.findLastIndex((step) => step.toLowerCase() === "providers") : steps.length;
  let namespace: string | undefined;
  // Segments take turns with names, which keep their case.
  for (let position = 1; position + 1 < steps.length; position += 2) {
    const [segment = "", name = ""] = steps.slice(position, position + 2);
    const key = segment.toLowerCase();
    if (key === "providers") {
      namespace = name.toLowerCase();
      steps[position] = key;
      steps[position + 1] = namespacesOf(NAMESPACES).get(namespace) ?? name;
    } else if (namespace === undefined) {
      steps[position] = OUTER_SEGMENTS.get(key) ?? segment;
    } else {
      const path = `${namespace}/${key}`;
      const known =
        segmentsOf(WITHOUT_UPGRADER).get(path) ??
        (position < ownStart ? segmentsOf(WITH_UPGRADER).get(path) : undefined);
      if (known && known.spelling !== segment && adopts(known.since)) steps[position] = known.spelling;
    }
  }
  return steps.join("/");
}
