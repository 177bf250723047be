// `npm run catalogue` writes this file. ../lines.ts reads it.
export default (): string => `{"latest":"3.9.0","types":["random_bytes","random_id","random_integer","random_password","random_pet","random_shuffle","random_string","random_uuid","random_uuid4","random_uuid7"]}
random_bytes {"framework":"3.4.0","shapes":[["3.4.0",0,{"base64":"string","hex":"string","keepers":["map","string"],"length":"number"}]]}
random_id {"framework":"3.4.0","shapes":[["3.4.0",0,{"b64_std":"string","b64_url":"string","byte_length":"number","dec":"string","hex":"string","id":"string","keepers":["map","string"],"prefix":"string"}]]}
random_integer {"framework":"3.4.0","shapes":[["3.4.0",0,{"id":"string","keepers":["map","string"],"max":"number","min":"number","result":"number","seed":"string"}]]}
random_password {"framework":"3.4.0","shapes":[["3.1.0",0,{"id":"string","keepers":["map","string"],"length":"number","lower":"bool","min_lower":"number","min_numeric":"number","min_special":"number","min_upper":"number","number":"bool","override_special":"string","result":"string","special":"bool","upper":"bool"}],["3.4.0",2,{"bcrypt_hash":"string","numeric":"bool"}],["3.4.3",3,{}]]}
random_pet {"framework":"3.4.0","shapes":[["3.4.0",0,{"id":"string","keepers":["map","string"],"length":"number","prefix":"string","separator":"string"}]]}
random_shuffle {"framework":"3.4.0","shapes":[["3.4.0",0,{"id":"string","input":["list","string"],"keepers":["map","string"],"result":["list","string"],"result_count":"number","seed":"string"}]]}
random_string {"framework":"3.4.0","shapes":[["3.1.0",1,{"id":"string","keepers":["map","string"],"length":"number","lower":"bool","min_lower":"number","min_numeric":"number","min_special":"number","min_upper":"number","number":"bool","override_special":"string","result":"string","special":"bool","upper":"bool"}],["3.4.0",2,{"numeric":"bool"}]]}
random_uuid {"framework":"3.4.0","shapes":[["3.4.0",0,{"id":"string","keepers":["map","string"],"result":"string"}]]}
random_uuid4 {"framework":"3.4.0","shapes":[["3.4.0",0,{"id":"string","keepers":["map","string"],"result":"string"}]]}
random_uuid7 {"framework":"3.4.0","shapes":[["3.4.0",0,{"id":"string","keepers":["map","string"],"result":"string"}]]}`;
