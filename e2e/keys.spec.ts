import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { expectWellMade } from "./support/checks";
import { examplesOf } from "./support/docs";
import { locomoDataset, locomoResults } from "./support/fixtures";
import { Site } from "./support/site";

test.describe.configure({ mode: "serial" });

let site: Site;
let token: string;

test.beforeAll(async () => {
  site = await new Site().start();
  token = await site.token("owner@example.org");
});
test.afterAll(() => site.remove());

const json = async (path: string) => (await site.api(path, token)).json();

test("the docs' own benchmark is added from JSON, and a run is ranked on it", async () => {
  const { files, commands } = examplesOf("docs/benchmarks.md");
  site.write("", files);
  expect(commands).toHaveLength(4);
  for (const command of commands) {
    const { code, stderr } = await site.cli(
      ...command,
      ...(command[0] === "submit" ? ["--url", site.url, "--token", token] : []),
    );
    expect(code, stderr).toBe(0);
  }
  const { rows } = await json("/boards/errands/recall");
  expect(rows).toMatchObject([
    { system: "My memory", rank: { best: 1, worst: 1 }, metrics: { accuracy: { value: 0.5, trust: "rescored" } } },
  ]);
  expect(rows[0].metrics.f1.value).toBeCloseTo((1 + 2 / 3) / 2, 12);
});

test("a faulty definition is refused with the field and the remedy", async () => {
  const { files } = examplesOf("docs/benchmarks.md");
  const add = (from: string, to: string) =>
    site.cli(
      "benchmark",
      "add",
      join(site.write("faulty", { "d.json": files["errands.json"].replace(from, to) }), "d.json"),
    );
  expect(await add('"exact"', '"exakt"')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no grader "exakt".*exact/),
  });
  expect(await add('["accuracy"', '["acc"')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/"tracks.0.metrics.0" is "acc" \(expected one of accuracy, f1/),
  });
  expect(await add('"errands"', '"locomo"')).toMatchObject({ code: 2, stderr: expect.stringContaining("built-in") });
});

test("a dataset is fetched from its address only if it has the pinned hash", async () => {
  const { files } = examplesOf("docs/benchmarks.md");
  let served = `${files["key.jsonl"]}\n`;
  const authors = createServer((_, response) => response.end(served)).listen(0, "127.0.0.1");
  await once(authors, "listening");
  const dataset = {
    url: `http://127.0.0.1:${authors.address().port}/key.jsonl`,
    sha256: createHash("sha256").update(files["key.jsonl"]).digest("hex"),
  };
  const definition = { ...JSON.parse(files["errands.json"]), id: "fetched", dataset };
  expect(
    (await site.cli("benchmark", "add", join(site.write("fetched", { "d.json": definition }), "d.json"))).code,
  ).toBe(0);

  expect(await site.cli("key", "fetch", "fetched")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not the pinned"),
  });
  expect((await site.api("/keys/fetched/questions")).status).toBe(404);
  served = files["key.jsonl"];
  expect((await site.cli("key", "fetch", "fetched")).stdout).toContain("Key version 1 of fetched added");
  expect((await site.cli("key", "fetch", "fetched")).stdout).toContain("nothing changed");
  await once(authors.close(), "close");
  expect((await site.cli("key", "fetch", "fetched")).stderr).toContain("could not be reached");

  await site.cli("key", "export", "fetched", "--out", "exported");
  const questions = readFileSync(join(site.folder, "exported/questions.jsonl"), "utf8");
  expect(questions).toContain("Where is the parcel?");
  expect(questions).not.toContain("corner shop");
});

test("a key and then an erratum score a run again, and old links keep their numbers", async ({ page }) => {
  const folder = site.write("locomo", {
    "dataset.json": locomoDataset,
    "errata.txt": "conv-1#0\r\nconv-2#0\r\n",
    "run/results.json": locomoResults([0]),
  });
  const { id, tracks } = await site.submit(join(folder, "run"), token, "--system", "Invented", "--publish");
  expect(tracks[0].metrics.f1.trust).toBe("checked");

  await site.cli("key", "add", "locomo", join(folder, "dataset.json"));
  await site.idle();
  expect((await json(`/runs/${id}`)).report.tracks[0].metrics.f1).toMatchObject({ value: 10 / 12, trust: "rescored" });

  await site.join(page, "admin@example.org");
  await page.getByLabel("Key to correct").selectOption("LoCoMo");
  await page.getByLabel("Disputed tasks").setInputFiles(join(folder, "errata.txt"));
  await page.getByRole("button", { name: "Exclude these tasks" }).click();
  await expect(page.getByText("Key version 2 of locomo added")).toBeVisible();
  await expectWellMade(page);
  await site.idle();
  expect((await json(`/runs/${id}`)).report).toMatchObject({
    findings: [],
    tracks: [{ answered: 10, expected: 10, metrics: { f1: { value: 1 } } }],
  });

  await page.getByRole("link", { name: "Before and after" }).click();
  await expect(page.getByRole("row", { name: /Invented/ })).toHaveText(/83\.3%\s*100\.0%\s*\+16\.7\s*12 → 10/);
  await expectWellMade(page);
  await page.getByRole("link", { name: "83.3%" }).click();
  await expect(page.getByText("The run has been scored again since.")).toBeVisible();
  await expect(page.getByRole("row", { name: /^F1/ })).toContainText("83.3%");

  await page.goto(`${site.url}/admin/benchmarks`);
  await page.getByRole("listitem").filter({ hasText: "Errands" }).first().getByRole("button", { name: "Hide" }).click();
  await expect(page.getByRole("button", { name: "Show" })).toBeVisible();
  await expectWellMade(page);
  expect((await site.api("/boards/errands/recall")).status).toBe(404);
});

test("an honest claim and its gold survive a corrected key", async () => {
  const key = (gold: string) => ["red", gold].map((value, task) => ({ task, track: "memory-tracking", gold: value }));
  const folder = site.write("claims", {
    "v1.jsonl": key("green"),
    "v2.jsonl": key("blue"),
    "run/manifest.json": {
      format: "memboard/1",
      benchmark: "lifeside",
      system: "Honest",
      claims: [{ track: "memory-tracking", metric: "score", value: 1 }],
    },
    "run/results.jsonl": ["red", "green"].map((answer, task) => ({ task, answer, gold: answer })),
  });
  await site.cli("key", "add", "lifeside", join(folder, "v1.jsonl"));
  const { id } = await site.submit(join(folder, "run"), token);
  await site.cli("key", "add", "lifeside", join(folder, "v2.jsonl"));
  await site.idle();
  expect((await json(`/runs/${id}`)).report).toMatchObject({
    findings: [],
    claims: [{ outcome: "agrees" }],
    tracks: [{ metrics: { score: { value: 0.5 } } }],
  });
});

test("a resubmission that only mends failures is flagged", async () => {
  const submit = (name: string, wrong: number) => {
    const results = Array.from({ length: 40 }, (_, task) => ({
      task,
      gold: `colour ${task}`,
      answer: task < wrong ? "no idea" : `Colour ${task}`,
    }));
    return site.submit(
      site.write(name, { "manifest.json": { format: "memboard/1", system: "Retried" }, "results.jsonl": results }),
      token,
    );
  };
  expect((await submit("first", 10)).findings).toEqual([]);
  expect((await submit("second", 4)).findings).toMatchObject([
    { code: "selective-rerun", message: expect.stringMatching(/6 wrong answers.*30 right/) },
  ]);
});

test("the LoCoMo audit excludes its 99 wrong answers", async () => {
  const keys = resolve(import.meta.dirname, "../../shared/corpus/keys");
  test.skip(!existsSync(keys), "needs ../shared");
  await site.cli("key", "add", "locomo", join(keys, "locomo/locomo10.json"));
  expect((await site.cli("key", "exclude", "locomo", join(keys, "locomo-audit"))).stdout).toContain(
    "qa (1,441), adversarial (446), and 99 excluded",
  );
});
