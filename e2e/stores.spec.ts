import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { expectWellMade } from "./support/checks";
import { locomoDataset, locomoResults } from "./support/fixtures";
import { Site } from "./support/site";

const site = new Site();
test.afterAll(() => site.remove());

test("a store is submitted apart from its answers, replaced in Settings, stepped through and removed", async ({
  page,
}) => {
  const folder = site.write("files", {
    "locomo10.json": locomoDataset,
    "results.json": locomoResults([0]),
    "dated.jsonl": [{ sample_id: "conv-1", session: 1, text: "Speaker A keeps bees." }],
    "profile.jsonl": [{ sample_id: "conv-1", text: "Speaker A owns a loom." }],
  });
  await site.cli("key", "add", "locomo", join(folder, "locomo10.json"));
  await site.start();
  await site.join(page, "owner@example.org");
  const token = await site.token("owner@example.org");
  const { id, findings } = await site.submit(
    join(folder, "results.json"),
    token,
    "--memory",
    join(folder, "dated.jsonl"),
  );
  expect(findings.map(({ code }) => code)).toContain("memory-store");

  await page.goto(`${site.url}/runs/${id}/settings`, { waitUntil: "networkidle" });
  await expect(page.getByText("Memory was read from dated.jsonl: 1 entry")).toBeVisible();
  await page.getByLabel("Choose files").setInputFiles(join(folder, "profile.jsonl"));
  await page.getByRole("button", { name: "Replace the store" }).click();
  await expect(page.getByText("Memory was read from profile.jsonl: 1 entry")).toBeVisible();
  await expectWellMade(page);

  await page.goto(`${site.url}/runs/${id}/episodes/conv-1`);
  await page.getByRole("link", { name: /^Final store/ }).click();
  await expect(page.getByText("This is memory as the run ended with it.")).toBeVisible();
  await expect(page.getByText("Speaker A owns a loom.")).toBeVisible();

  await page.goto(`${site.url}/runs/${id}/settings`, { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByRole("button", { name: "Add the store" })).toBeVisible();
  await site.idle();
  expect((await (await site.api(`/runs/${id}`, token)).json()).report.findings.map(({ code }) => code)).not.toContain(
    "memory-store",
  );
});
