// `npm run catalogue` writes this file. ../lines.ts reads it.
export default (): string => `{"latest":"2.4.0","types":["cloudinit_config"]}
cloudinit_config {"framework":"2.3.0","shapes":[["2.3.0",0,{"base64_encode":"bool","boundary":"string","gzip":"bool","id":"string","part":["list",["object",{"content":"string","content_type":"string","filename":"string","merge_type":"string"}]],"rendered":"string"}]]}
data.cloudinit_config {"framework":"2.3.0","shapes":[["2.3.0",0,{"base64_encode":"bool","boundary":"string","gzip":"bool","id":"string","part":["list",["object",{"content":"string","content_type":"string","filename":"string","merge_type":"string"}]],"rendered":"string"}]]}`;
