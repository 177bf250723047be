// `npm run catalogue` writes this file. ../lines.ts reads it.
export default (): string => `{"latest":"3.5.0","types":["dns_a_record_set","dns_aaaa_record_set","dns_cname_record","dns_mx_record_set","dns_ns_record_set","dns_ptr_record","dns_srv_record_set","dns_txt_record_set"]}
data.dns_a_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"addrs":["list","string"],"host":"string","id":"string"}]]}
data.dns_aaaa_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"addrs":["list","string"],"host":"string","id":"string"}]]}
data.dns_cname_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"cname":"string","host":"string","id":"string"}]]}
data.dns_mx_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"domain":"string","id":"string","mx":["list",["object",{"exchange":"string","preference":"number"}]]}]]}
data.dns_ns_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"host":"string","id":"string","nameservers":["list","string"]}]]}
data.dns_ptr_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"id":"string","ip_address":"string","ptr":"string"}]]}
data.dns_srv_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"id":"string","service":"string","srv":["list",["object",{"port":"number","priority":"number","target":"string","weight":"number"}]]}]]}
data.dns_txt_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"host":"string","id":"string","record":"string","records":["list","string"]}]]}
dns_cname_record {"framework":"3.3.0","shapes":[["3.3.0",0,{"cname":"string","id":"string","name":"string","ttl":"number","zone":"string"}]]}
dns_mx_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"id":"string","mx":["set",["object",{"exchange":"string","preference":"number"}]],"name":"string","ttl":"number","zone":"string"}]]}
dns_ns_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"id":"string","name":"string","nameservers":["set","string"],"ttl":"number","zone":"string"}]]}
dns_ptr_record {"framework":"3.3.0","shapes":[["3.3.0",0,{"id":"string","name":"string","ptr":"string","ttl":"number","zone":"string"}]]}
dns_srv_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"id":"string","name":"string","srv":["set",["object",{"port":"number","priority":"number","target":"string","weight":"number"}]],"ttl":"number","zone":"string"}]]}
dns_txt_record_set {"framework":"3.3.0","shapes":[["3.3.0",0,{"id":"string","name":"string","ttl":"number","txt":["set","string"],"zone":"string"}]]}`;
