import { defineConfig } from "@playwright/test";
import base from "../../playwright.config";

/** The suites that `.ci/run` adds to `npm test`, as they need servers or a package registry. */
export default defineConfig({
  ...base,
  workers: 2,
  projects: undefined,
  testDir: ".",
  testMatch: "*.ci.ts",
  timeout: 900_000,
});
