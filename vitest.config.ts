import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

function project(name: string, include: string[], exclude: string[], timeout: number) {
  // Fuzzing runs for as long as it is asked to.
  const testTimeout = process.env.FUZZ ? 0 : timeout;
  return { test: { name, include, exclude, testTimeout, hookTimeout: timeout } };
}

export default defineConfig({
  test: {
    projects: [
      project("offline", ["test/**/*.test.ts"], ["test/terraform/**", "test/package/**"], MINUTE),
      {
        test: {
          ...project("terraform", ["test/terraform/**/*.test.ts"], [], 10 * MINUTE).test,
          globalSetup: "test/terraform/setup.ts",
        },
      },
      project("package", ["test/package/*.test.ts"], [], 10 * MINUTE),
    ],
  },
});
