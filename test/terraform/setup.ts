import { pluginOptions, program } from "../../scripts/programs.js";
import {
  CLOUD_PROVIDERS,
  OLD_PROVIDERS,
  OLDEST_PROVIDERS,
  OTHER_PROVIDERS,
  PROGRAMS,
  SMALL_PROVIDERS,
  TOOLS,
} from "./versions.js";

/** Installs what the test files share before they start, as they run side by side. */
export function setup() {
  for (const [name, version] of Object.values({ ...PROGRAMS, ...TOOLS })) program(name, version);
  for (const providers of [
    OLD_PROVIDERS,
    OLDEST_PROVIDERS,
    SMALL_PROVIDERS,
    CLOUD_PROVIDERS,
    OTHER_PROVIDERS,
  ]) {
    pluginOptions(providers);
  }
}
