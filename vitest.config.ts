import { defineConfig } from "vitest/config";

/** These keep no state, so their files can share a process and load the pipeline once. */
const STATELESS = "lib/{core,local/{comparison,files,importers,pack,pipeline,sandbox},site/explorer}/**/*.test.ts";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    setupFiles: ["lib/testing/setup.ts"],
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
    projects: [
      { extends: true, test: { name: "offline", include: [STATELESS], isolate: false } },
      {
        extends: true,
        test: { name: "site", include: ["{app,components,lib}/**/*.test.{ts,tsx}"], exclude: [STATELESS] },
      },
    ],
  },
});
