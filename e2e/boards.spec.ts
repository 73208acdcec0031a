import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { openDatabase } from "../lib/local/sqlite";
import { expectWellMade } from "./support/checks";
import { Site } from "./support/site";

const site = new Site();
const ids: Record<string, string> = {};
const BOARD = "/boards/locomo/qa";
const ODD = "=1+1 | <b>&_%";
let token = "";

/** Ten conversations, each with twenty questions to answer and two to decline. */
const key = Array.from({ length: 220 }, (_, at) => ({
  task: `t#${at}`,
  episode: `talk-${at % 10}`,
  question: `What is in box ${at}?`,
  gold: `item${at}`,
  ...(at < 200
    ? { track: "qa", ability: Math.floor(at / 10) % 2 ? "temporal" : "single-hop" }
    : { track: "adversarial", ability: "adversarial" }),
}));
const firstRight = (right: number, padding = "") =>
  key.map(({ task, gold }, at) => ({ task, answer: (at < right ? gold : "nothing") + padding, verdict: at < right }));

async function upload(name: string, results: object[], manifest = {}, publish = true) {
  const folder = site.write(name, {
    "manifest.json": {
      format: "memboard/1",
      benchmark: "locomo",
      system: name,
      reasoner: "model-a",
      synthetic: true,
      judge: { model: "judge-a" },
      ...manifest,
    },
    "results.jsonl": results,
  });
  ids[name] = (await site.submit(folder, token, ...(publish ? ["--publish"] : []))).id;
}

function mark(name: string, change: string) {
  const catalog = openDatabase(join(site.folder, "data/catalog.db"));
  catalog.prepare(`UPDATE Run SET ${change} WHERE id = ?`).run(ids[name]);
  catalog.close();
}

async function board(query = "", as?: string, path = BOARD) {
  const reply = await (await site.api(path + query, as)).json();
  return { ...reply, row: (name: string) => reply.rows.find(({ run }: { run: string }) => run === ids[name]) };
}

test.describe.configure({ mode: "serial" });
test.afterAll(() => site.remove());
test.beforeAll(async () => {
  test.setTimeout(180_000);
  await site.start();
  token = await site.token("owner@example.org");
  await site.cli("key", "add", "locomo", join(site.write("key", { "key.jsonl": key }), "key.jsonl"));
  await Promise.all([
    upload("good", firstRight(160)),
    upload("close", firstRight(159), { system: ODD }),
    upload("wordy", firstRight(180, " is what they said"), { judge: { model: "judge-a", prompt: "Be strict." } }),
    upload("none", firstRight(20), { baseline: "no-memory" }),
    upload("partial", firstRight(200).slice(0, 100)),
    upload("inflated", firstRight(100), { claims: [{ track: "qa", metric: "f1", value: 0.9 }] }),
    upload(
      "retriever",
      key.map(({ task }) => ({ task, retrieved: ["a passage"] })),
    ),
    upload(
      "control",
      key.map(({ task }, at) => ({ task, answer: "some item", verdict: at < 120 })),
    ),
    upload("draft", firstRight(200), {}, false),
  ]);
  // Six runs tie on the adversarial board, and the home page shows the newest four, so this one must come last.
  await upload(
    "silent",
    key.map(({ task }) => ({ task, answer: "Not mentioned", verdict: false })),
    { judge: undefined },
  );
  mark("control", "isControl = 1");
});

test("the key fixes the tasks and abilities, and only sound, complete runs are ranked", async () => {
  const { row } = await board();
  expect(row("good").metrics.f1).toMatchObject({ value: 0.8, n: 200, abilities: { temporal: { n: 100 } } });
  expect(row("good")).toMatchObject({
    gainOver: { run: ids.none, kind: "no-memory" },
    metrics: { f1: { gain: { value: 0.7 } } },
  });
  expect(
    ["partial", "inflated", "retriever", "control"].map((name) => [row(name).rank, row(name).unranked.code]),
  ).toEqual(["incomplete", "finding", "no-figure", "control"].map((code) => [null, code]));
});

test("runs one answer apart share a range, on the page, in the API and in every export", async ({ page }) => {
  const { row } = await board("?metric=f1");
  expect([row("good").rank, row("close").rank, row("wordy").rank]).toEqual([
    { best: 1, worst: 2 },
    { best: 1, worst: 2 },
    { best: 3, worst: 3 },
  ]);
  expect((await board("?metric=f1&q=wordy")).rows).toMatchObject([
    { rank: { best: 3, worst: 3 }, lengthsDiffer: true },
  ]);
  const exported = async (format: string) => (await site.api(`${BOARD}/export?metric=f1&format=${format}`)).text();
  expect(parse(await exported("csv"), { columns: true, bom: true })[1]).toMatchObject({
    system: `'${ODD}`,
    "rank.best": "1",
    "rank.worst": "2",
    synthetic: "true",
  });
  expect(await exported("md")).toContain("| 1–2† | =1+1 \\| \\<b\\>\\&\\_% (synthetic) |");
  expect(await exported("tex")).toContain(
    "1--2\\dag{} & =1+1 \\textbar{} \\textless{}b\\textgreater{}\\&\\_\\% (synthetic) &",
  );
  expect(await (await site.api(`${BOARD}/badge.svg?metric=f1&run=${ids.good}`)).text()).toContain(
    "synthetic · 80.0% rescored · rank 1–2 of 5",
  );
  await page.goto(site.url + BOARD);
  await expect(page.getByRole("region", { name: "Who leads" })).toContainText(
    /wordy \(synthetic\) leads 5 .* 90.0% by Match/,
  );
  await expect(page.getByText(/†|rewards short answers/)).toHaveCount(0);
  await page.getByRole("link", { name: "Rank by F1" }).click();
  await expect(page.getByRole("row", { name: ODD })).toContainText("1–2†");
  await expect(page.getByText("F1 rewards short answers")).toBeVisible();
  await expect(page.locator("[data-plot] svg")).toBeVisible();
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save as SVG" }).click(),
  ]);
  expect(Buffer.concat(await (await saved.createReadStream()).toArray()).toString()).toContain("wordy (synthetic)");
  await expect(
    page
      .getByRole("row", { name: /Compare good/ })
      .getByRole("link", { name: "80.0" })
      .last(),
  ).toHaveAttribute("href", `/runs/${ids.good}/tasks?track=qa&ability=temporal&status=failed`);
  await expectWellMade(page);
});

test("an ability's board drops an earlier sort, and counts, charts and compares that ability", async ({ page }) => {
  await page.goto(`${site.url}${BOARD}?metric=f1&sort=system&order=asc`);
  await page.getByLabel("Ability").selectOption("temporal");
  await expect(page).toHaveURL(`${site.url}${BOARD}?metric=f1&ability=temporal`);
  await expect(
    page
      .getByRole("row", { name: /Compare good/ })
      .getByRole("cell")
      .last(),
  ).toHaveText("100");
  await expect(page.getByText("F1 on Temporal against answer length in words").first()).toBeVisible();
  await page.setViewportSize({ width: 390, height: 800 });
  for (const name of ["good", "none"]) await page.getByLabel(`Compare ${name}`).check();
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(page).toHaveURL(/compare.*ability=temporal/);
});

test("a private run is placed for its owner alone, and moves no one", async () => {
  const [open, own] = [await board(), await board("", token)];
  expect([open.row("draft"), own.row("draft").rank]).toEqual([undefined, { best: 1, worst: 1 }]);
  expect(own.rows.filter((row: { private: boolean }) => !row.private)).toEqual(open.rows);
  expect((await site.api(`${BOARD}/badge.svg?run=${ids.draft}`, token)).status).toBe(404);
});

test("judges never share a ranking, and a control gives its judge's floor", async ({ page }) => {
  const { row } = await board("?metric=judge");
  expect([row("wordy").rank, row("good").rank, row("silent").unranked.code]).toEqual([
    { best: 1, worst: 1 },
    { best: 1, worst: 2 },
    "unnamed-judge",
  ]);
  await page.goto(`${site.url}${BOARD}?metric=judge`);
  await expect(page.getByText("False-accept floor: 60.0%")).toHaveCount(1);
});

test("abstention stands beside false abstentions", async ({ page }) => {
  expect((await board("", undefined, "/boards/locomo/adversarial")).row("silent")).toMatchObject({
    rank: { best: 1 },
    falseAbstentions: 1,
  });
  await page.goto(`${site.url}/abilities/abstention`);
  await expect(page.getByRole("row", { name: /silent/ })).toContainText("100.0%");
});

test("on a phone, names keep their room on the home page, and stay in sight beside published figures", async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(site.url);
  const name = page.getByRole("article").filter({ hasText: "Adversarial" }).getByRole("link", { name: "silent" });
  expect((await name.boundingBox())?.width).toBeGreaterThan(80);
  await page.goto(`${site.url}/boards/memgym/dr`);
  const cells = page.getByRole("row", { name: /A-Mem/ }).locator("> *");
  await cells.last().scrollIntoViewIfNeeded();
  await expect(cells.first()).toBeInViewport({ ratio: 0.9 });
});

test("a board says once what all its figures share, and marks the column that differs", async ({ page }) => {
  await page.goto(`${site.url}${BOARD}?q=good`);
  await expect(page.getByRole("button", { name: "rescored", exact: true })).toHaveCount(1);
  await expect(page.getByRole("columnheader", { name: /Own judge/ })).toContainText("checked");
  await expect(page.getByText("200 tasks", { exact: true })).toBeVisible();
});

test("two ticked runs are compared, down to both traces of a task", async ({ page }) => {
  await page.goto(site.url + BOARD);
  for (const name of ["good", ODD]) await page.getByLabel(`Compare ${name}`).check();
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(page.getByRole("row", { name: /All tasks/ }).first()).toContainText("No clear difference");
  await expect(page.getByRole("link", { name: "What is in box 159?" })).toHaveAttribute(
    "href",
    `/runs/${ids.close}/tasks/t%23159?track=qa&with=${ids.good}`,
  );
  await expect(page.getByRole("row", { name: /All tasks/ }).first()).toContainText("−");
  await expectWellMade(page);
  await page.getByRole("link", { name: /from Passed to Passed/ }).click();
  await expect(page.getByRole("link", { name: "What is in box 0?" })).toBeVisible();
  await page.goto(`${site.url}/compare?runs=${ids.good},${ids.partial},${ids.draft}`);
  await expect(page.getByRole("row", { name: /On shared tasks/ })).toContainText("100");
  await expect(page.getByText("1 run is left out")).toBeVisible();

  await page.goto(`${site.url}/compare?runs=${ids.partial}`);
  await page.getByLabel("Add a run").selectOption(ids.good);
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await expect(page).toHaveURL(/reference=oldest/);
});

test("published figures are sorted apart, and overviews are well made", async ({ page }) => {
  await page.goto(`${site.url}/boards/memgym/dr`);
  await page.getByRole("link", { name: "5 or 6 hops" }).click();
  await expect(page.getByRole("row").nth(1)).toContainText(/A-Mem.*51\.8.*second-hand/);
  await expectWellMade(page);
  for (const path of ["/boards/lifeside/emotional-companionship?quoted=regulation", "/abilities/emotional-support"]) {
    await page.goto(site.url + path);
    await expect(page.getByRole("row", { name: /Letta/ })).toContainText("0.85 of 5");
  }
  await page.goto(site.url + BOARD);
  await expect(page.getByRole("row", { name: /58\.4%/ })).toContainText(/Zep.*Mem0a rival/);
  await page.goto(`${site.url}/boards/locomo`);
  await expectWellMade(page);
});

test("a permanent link keeps a board, but not a run that has been withdrawn", async ({ page }) => {
  await page.goto(site.url + BOARD);
  await page.getByRole("button", { name: "Permanent link" }).click();
  await expect(page.getByText("The board as it stood")).toBeVisible();
  const at = `?at=${new URL(page.url()).searchParams.get("at")}`;
  const before = await board();
  mark("draft", "publishedAt = createdAt");
  expect((await board("?metric=f1")).row("good").rank).toEqual({ best: 2, worst: 3 });
  expect((await board(at)).rows).toEqual(before.rows);
  mark("close", "withdrawnAt = createdAt");
  const after = await board(at);
  expect([after.row("close"), after.snapshot.removed]).toEqual([undefined, 1]);
});

test("publishing asks for a missing reasoner and judge, and the board can then group by it", async ({ page }) => {
  await site.join(page, "admin@example.org");
  await upload("vague", firstRight(70), { reasoner: undefined, judge: undefined }, false);
  await page.goto(`${site.url}/runs/${ids.vague}`);
  await expect(page.getByLabel("Which model answered?")).toBeVisible();
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page.getByText("Not published")).toBeVisible();
  await page.getByLabel("Which model answered?").fill("model-b");
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByRole("button", { name: "Withdraw" })).toBeVisible();
  await page.goto(`${site.url}/runs/${ids.vague}`);
  await expect(page.getByText("This run is public, but does not name its judge")).toBeVisible();
  await page.getByLabel("Which model gave the verdicts?").fill("judge-b");
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(async () => (await board()).row("vague")).toMatchObject({ reasoner: "model-b", judge: "judge-b" });
  await page.goto(site.url + BOARD);
  await page.getByLabel("Group by").selectOption("reasoner");
  await expect(page.getByRole("region", { name: /^model-b/ }).getByRole("row")).toHaveCount(2);
  await expectWellMade(page);
});

test("a hidden key shows no figure over fewer than 30 tasks, and no task", async ({ page }) => {
  await site.cli("key", "add", "locomo", join(site.folder, "key/key.jsonl"), "--hidden");
  await site.idle();
  const { row } = await board();
  expect([row("good").metrics.f1.value, row("partial").metrics]).toEqual([0.8, {}]);
  expect((await board("", undefined, "/boards/locomo/adversarial")).row("silent")).toMatchObject({
    rank: null,
    unranked: { code: "withheld" },
  });
  await page.goto(`${site.url}/compare?runs=${ids.good},${ids.none}`);
  await expect(page.getByText("their tasks are not shown")).toBeVisible();
});
