// `npm run catalogue` writes this file. ../lines.ts reads it.
export default (): string => `{"latest":"2.4.0","types":[]}
data.external {"framework":"2.3.0","shapes":[["2.3.0",0,{"id":"string","program":["list","string"],"query":["map","string"],"result":["map","string"],"working_dir":"string"}]]}`;
