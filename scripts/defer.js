// A plugin for the command's bundle. Node 20 parses all the code that it loads on every run, and a run needs little of
// it. `import()` serves where the caller is asynchronous; the upgrade is not, so its rarer parts load through this.
import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";

/** Each gets a file of its own, which loads when one of its functions is first called. */
const DEFERRED = [
  /src\/providers\/\w+\/index\.ts$/,
  /src\/providers\/(lock-file|schemas-file)\.ts$/,
  /src\/upgrade\/(target-1x|checklist\/checklist)\.ts$/,
  /src\/statefile\/(v1\/to-v2|v2\/to-v3|v4\/load)\.ts$/,
  /src\/model\/(lineage|names\/move)\.ts$/,
  /src\/report\/(github|markdown)\.ts$/,
];

/** Each is one function that gives one long text. Node reads that from a text file far sooner than it parses it. */
const CATALOGUE = /providers[\\/]catalogue[\\/]generated[\\/]([\w-]+)\.ts$/;

/** Only functions can wait. An import of anything else from such a module fails the build. */
const EXPORTED_FUNCTION = /^export (?:function (\w+)|const (\w+) = \(\))/gm;

const STAND_IN = "\0deferred:";

export const defer = {
  name: "defer",
  async resolveId(source, importer) {
    if (importer?.startsWith(STAND_IN)) return resolve(source);
    if (!importer || !source.startsWith(".")) return null;
    const resolved = await this.resolve(source, importer);
    const path = relative(".", resolved.id).replaceAll("\\", "/");
    return DEFERRED.some((pattern) => pattern.test(path)) ? `${STAND_IN}${path}` : resolved;
  },
  load(id) {
    const [, provider] = CATALOGUE.exec(id) ?? [];
    if (provider) {
      const [, literal] = /=> `(.*)`;\s*$/s.exec(readFileSync(id, "utf8"));
      const fileName = `catalogue/${provider}.txt`;
      this.emitFile({ type: "asset", fileName, source: literal.replace(/\\(.)/g, "$1") });
      return `import { readFileSync } from "node:fs";
        export default () => readFileSync(__dirname + "/${fileName}", "utf8");`;
    }
    if (!id.startsWith(STAND_IN)) return null;
    const path = id.slice(STAND_IN.length);
    const standIns = Array.from(readFileSync(path, "utf8").matchAll(EXPORTED_FUNCTION), (match) => {
      const name = match[1] ?? match[2];
      return `const _${name} = (...args) => AT_ONCE(import("./${path}")).${name}(...args);
        export { _${name} as ${name} };`;
    });
    return standIns.join("\n");
  },
  // The bundler splits at an import(), and writes it in CommonJS as a promise of a require().
  renderChunk(code) {
    const rendered = code.replace(
      /AT_ONCE\(Promise\.resolve\(\)\.then\(\(\) => (require\(".+?"\))\)\)/g,
      "$1",
    );
    if (rendered.includes("AT_ONCE")) {
      this.error(`A deferred module has no file of its own: ${/AT_ONCE.*/.exec(rendered)}`);
    }
    return rendered;
  },
};
