import { defineConfig } from "@playwright/test";
import { systemBrowser } from "./scripts/browser.mjs";

/**
 * These wait for a kill, a limit or a lease, and for scoring, which gives way to all else on a busy machine. So they start
 * first and together, and the two that keep the cores busy follow as they end.
 */
const WAITING = /(abrupt-kills|bad-runs|judge)\.spec\.ts/;

export default defineConfig({
  testDir: "e2e",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 3,
  projects: [
    { name: "waiting", testMatch: WAITING },
    { name: "busy", testIgnore: WAITING, workers: 2 },
  ],
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1440, height: 900 },
    // Without the second flag, a machine with no graphics card emulates one, at a cost to every frame.
    launchOptions: { executablePath: systemBrowser(), args: ["--disable-quic", "--disable-gpu"] },
  },
});
