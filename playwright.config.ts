import { defineConfig } from "@playwright/test";
import { systemBrowser } from "./scripts/browser.mjs";

export default defineConfig({
  testDir: "e2e",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: systemBrowser(), args: ["--disable-quic"] },
  },
});
