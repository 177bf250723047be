import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

function project(name: string, include: string[], timeout: number, more = {}) {
  // Fuzzing runs for as long as it is asked to.
  const testTimeout = process.env.FUZZ ? 0 : timeout;
  const tags = [{ name: "executable", description: "It runs against the executable too." }];
  return { test: { name, include, testTimeout, hookTimeout: timeout, tags, ...more } };
}

const withPrograms = { globalSetup: "test/terraform/setup.ts" };
const withExecutable = { env: { TEST_EXECUTABLE: "1" } };

export default defineConfig({
  test: {
    // The default leaves a core idle, and these tests mostly wait for other programs.
    maxWorkers: "100%",
    projects: [
      project("offline", ["test/**/*.test.ts"], MINUTE, {
        exclude: ["test/{terraform,package,executable}/**"],
      }),
      project("terraform", ["test/terraform/**/*.test.ts"], 10 * MINUTE, withPrograms),
      project("package", ["test/package/*.test.ts"], 10 * MINUTE),
      project("executable", ["test/{cli,run,report,executable}/*.test.ts"], MINUTE, withExecutable),
      project(
        "executable-terraform",
        ["test/terraform/{file-lock,verify/isolation,backends/{azurerm,command,consul,gcs,tls}}.test.ts"],
        10 * MINUTE,
        { ...withPrograms, ...withExecutable },
      ),
    ],
  },
});
