import type { Removal } from "../catalogue/catalogue.js";
import type { ProviderTables, Succession } from "../tables.js";

// From the resources that each release documents, and the provider's upgrade guides. The prefix is left out.

type Moves = Readonly<Record<string, readonly string[]>>;

const GONE_IN_4: Moves = {
  access_bookmark: ["zero_trust_access_application"],
  argo_tunnel: ["zero_trust_tunnel_cloudflared"],
  ip_list: ["list"],
  waf_group: ["ruleset"],
  waf_override: ["ruleset"],
  waf_package: ["ruleset"],
  waf_rule: ["ruleset"],
};

const GONE_IN_5: Moves = {
  access_application: ["zero_trust_access_application"],
  access_ca_certificate: ["zero_trust_access_short_lived_certificate"],
  access_group: ["zero_trust_access_group"],
  access_identity_provider: ["zero_trust_access_identity_provider"],
  access_keys_configuration: ["zero_trust_access_key_configuration"],
  access_mutual_tls_certificate: ["zero_trust_access_mtls_certificate"],
  access_organization: ["zero_trust_organization"],
  access_policy: ["zero_trust_access_policy"],
  access_service_token: ["zero_trust_access_service_token"],
  argo: ["argo_smart_routing", "argo_tiered_caching"],
  device_managed_networks: ["zero_trust_device_managed_networks"],
  device_policy_certificates: ["zero_trust_device_default_profile_certificates"],
  device_posture_integration: ["zero_trust_device_posture_integration"],
  device_posture_rule: ["zero_trust_device_posture_rule"],
  device_settings_policy: ["zero_trust_device_custom_profile", "zero_trust_device_default_profile"],
  dlp_profile: ["zero_trust_dlp_custom_profile", "zero_trust_dlp_predefined_profile"],
  fallback_domain: [
    "zero_trust_device_custom_profile_local_domain_fallback",
    "zero_trust_device_default_profile_local_domain_fallback",
  ],
  gre_tunnel: ["magic_wan_gre_tunnel"],
  ipsec_tunnel: ["magic_wan_ipsec_tunnel"],
  managed_headers: ["managed_transforms"],
  record: ["dns_record"],
  split_tunnel: ["zero_trust_device_custom_profile", "zero_trust_device_default_profile"],
  static_route: ["magic_wan_static_route"],
  teams_account: ["zero_trust_gateway_settings"],
  teams_list: ["zero_trust_list"],
  teams_location: ["zero_trust_dns_location"],
  teams_proxy_endpoint: ["zero_trust_gateway_proxy_endpoint"],
  teams_rule: ["zero_trust_gateway_policy"],
  tunnel: ["zero_trust_tunnel_cloudflared"],
  tunnel_config: ["zero_trust_tunnel_cloudflared_config"],
  tunnel_route: ["zero_trust_tunnel_cloudflared_route"],
  tunnel_virtual_network: ["zero_trust_tunnel_cloudflared_virtual_network"],
  worker_cron_trigger: ["workers_cron_trigger"],
  worker_route: ["workers_route"],
  worker_script: ["workers_script"],
  zone_settings_override: ["zone_setting"],
};

const BY_WAY_OF_4 =
  "The provider's own way is an apply with its last release of version 4, then version 5.19 or later and its migration guide.";

function successions(moves: Moves, removal: Removal, how?: string): [string, Succession][] {
  return Object.entries(moves).map(([type, types]) => [
    `cloudflare_${type}`,
    { types: types.map((successor) => `cloudflare_${successor}`), removal, how },
  ]);
}

/** Version 5 is a rewrite with other attributes, and no build of it could prove a rule, so none retypes. */
export const cloudflare = (): ProviderTables => ({
  rules: [],
  successors: Object.fromEntries([
    ...successions(GONE_IN_4, { removedIn: "4.0.0", lastIn: "3.35.0" }),
    ...successions(GONE_IN_5, { removedIn: "5.0.0", lastIn: "4.52.8" }, BY_WAY_OF_4),
  ]),
});
