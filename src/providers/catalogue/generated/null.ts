// `npm run catalogue` writes this file. ../lines.ts reads it.
export default (): string => `{"latest":"3.3.0","types":["null_resource"]}
data.null_data_source {"framework":"3.2.0","shapes":[["3.2.0",0,{"has_computed_default":"string","id":"string","inputs":["map","string"],"outputs":["map","string"],"random":"string"}]]}
null_resource {"framework":"3.2.0","shapes":[["3.2.0",0,{"id":"string","triggers":["map","string"]}]]}`;
