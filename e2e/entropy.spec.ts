import { expect, test } from "@playwright/test";
import { TrainingLine } from "../lib/site/api/training";
import { expectWellMade } from "./support/checks";
import { Site } from "./support/site";

const site = new Site();
const runs = { probed: "", bare: "" };
const CURVES = [
  [0.9, 0.6, 0.3],
  [0.8, 0.9, 1],
  [0.5, 0.7, 0.1],
];
const EPISODES = ["conv-26#0", "a/b", "50%"];

test.beforeAll(async () => {
  await site.start();
  const token = await site.token("ada@example.org");
  const manifest = { format: "memboard/1", system: "Notes", synthetic: true, probe: { model: "made-up" } };
  const results = EPISODES.flatMap((episode) =>
    CURVES.map((_, trial) => ({
      task: `${episode} q`,
      episode,
      trial,
      question: `Where is ${episode}?`,
      gold: "Lisbon",
      answer: trial ? "Porto" : "Lisbon",
    })),
  );
  const steps = EPISODES.flatMap((episode) =>
    CURVES.flatMap((curve, trial) =>
      curve.map((entropy, at) => ({
        episode,
        trial,
        step: at + 1,
        memory: `note ${at + 1}`,
        probe: { entropy, truncated: entropy === 1 },
      })),
    ),
  );
  const submit = async (name: string, files: object) =>
    (
      await site.submit(
        site.write(name, { "manifest.json": manifest, "results.jsonl": results, ...files }),
        token,
        "--publish",
      )
    ).id;
  runs.probed = await submit("probed", { "steps.jsonl": steps });
  runs.bare = await submit("bare", {});
});
test.afterAll(() => site.remove());

test("the page tells how entropy goes with failure, and leads to the change of memory", async ({ page }) => {
  await page.goto(`${site.url}/runs/${runs.probed}/entropy`);
  await expect(page.getByRole("button", { name: "the submitter's own" })).toBeVisible();
  await expect(page.getByRole("button", { name: "3 truncated" })).toBeVisible();
  await expect(page.locator("dl")).toContainText("0.500");
  await expect(page.locator(".recharts-area")).toHaveCount(2);
  await expect(page.getByRole("region", { name: "Confidently wrong tasks" }).getByRole("link")).toHaveCount(3);
  await expectWellMade(page);
  await page.getByRole("link", { name: "conv-26#0, trial 2, session 2" }).click();
  await expect(page).toHaveURL(/episodes\/conv-26%230\?trial=2&step=2/);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("conv-26#0");
});

test("α lives in the address, and the export follows it", async ({ page }) => {
  await page.goto(`${site.url}/runs/${runs.probed}/entropy`);
  await expect(page.getByRole("region", { name: "Best of N" }).getByRole("row").last()).toContainText(
    "30.0%33.3%100.0%",
  );
  await page.getByLabel("α, the weight of entropy").fill("2");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/alpha=2/);
  await expect(page.getByText("Dense reward at α = 2").first()).toBeVisible();
  const href = await page.getByRole("link", { name: "Export as JSON Lines" }).getAttribute("href");
  const text = await (await fetch(site.url + href)).text();
  const lines = text
    .trim()
    .split("\n")
    .map((line) => TrainingLine.parse(JSON.parse(line)));
  expect(lines).toHaveLength(9);
  expect(lines[0]).toMatchObject({ task: "conv-26#0 q", trial: 0, trials: 3, outcome: 1, alpha: 2, synthetic: true });
  expect(lines[0].turns[0].reward).toBeCloseTo(1 + 2 * 0.28905, 4);
  const onAxis = await (await site.api(`/runs/${runs.probed}/episodes/conv-26%230/signal?alpha=2`)).json();
  expect(lines[0].turns).toMatchObject(onAxis.steps);
  expect((await site.api(`/runs/${runs.probed}/training.jsonl?alpha=-1`)).status).toBe(400);
});

test("a run without probes says how to add them", async ({ page }) => {
  await page.goto(`${site.url}/runs/${runs.bare}/entropy`);
  await expect(page.getByText("memboard probe run/")).toBeVisible();
  await expectWellMade(page);
  expect((await site.api(`/runs/${runs.bare}/training.jsonl`)).status).toBe(409);
});
