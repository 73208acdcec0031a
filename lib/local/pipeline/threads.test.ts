import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { InputError } from "@/lib/core/bundle";
import { folderWith } from "@/lib/testing/files";
import { shareJobsWith } from "./job-queue";
import { scoreLocally, withLocalRuns } from "./score-local";
import { Threads } from "./threads";

const pools = [1, 3].map((count) => new Threads(count, join(import.meta.dirname, "../../../dist/thread.mjs")));
afterAll(() => Promise.all(pools.map((pool) => pool.stop())));
afterEach(() => shareJobsWith(undefined));

const TOWNS = ["Tartu", "Lisbon", "Ghent", "Porto", "Leeds"];
const CHATTER = "The weather was mild, and nothing much happened. ".repeat(60);

/** Each person tells of a town, which memory keeps, loses or never stores. Some lines repeat, or name no known task. */
function runOf(seed: number, people = 150) {
  const dice = fc.sample(fc.nat(99), { seed, numRuns: people });
  const key = [];
  const results = [];
  const steps = [];
  for (const [at, die] of dice.entries()) {
    const [episode, town] = [`p${at}`, TOWNS[die % 5]];
    const task = { task: `home${at}`, track: "memory-tracking", episode, slices: { die: String(die % 4) } };
    key.push({ ...task, question: "Where does Ada live?", gold: town, facts: [{ text: town, step: 1 }] });
    const result = {
      task: task.task,
      answer: die % 2 ? town : "no idea",
      retrieved: `${CHATTER} password=hunter${die}2`,
    };
    results.push(...Array(die % 17 ? 1 : 2).fill(result), ...(die % 19 ? [] : [{ ...result, task: `stray${at}` }]));
    const messages = [{ role: "user", content: `I live in ${town}. ${CHATTER}` }];
    const tokens = { before: 100 + die, after: 50 };
    steps.push({ episode, step: 1, messages, tokens, memory: die % 7 ? [`Ada lives in ${town}`] : [] });
    steps.push({ episode, step: 2, memory: die % 3 ? undefined : ["Ada likes tea"] });
  }
  return { key, results, steps };
}

async function workOn({ key, results, steps }, pool?: Threads) {
  await pool?.start();
  shareJobsWith(pool);
  const manifest = { format: "memboard/1", benchmark: "sandbox", system: "Towns" };
  const path = folderWith({ "manifest.json": manifest, "results.jsonl": results, "steps.jsonl": steps });
  return { path, key: folderWith({ "key.jsonl": key }) };
}

async function scored(run, pool?: Threads) {
  return withLocalRuns(await workOn(run, pool), ([{ report, pack }]) => ({
    report,
    pack: createHash("sha256").update(readFileSync(pack)).digest("hex"),
  }));
}

/** Counts the batches of each job that a thread really did. */
function watch(pool: Threads) {
  const offer = vi.spyOn(pool, "offer").mockClear();
  return () => new Set(offer.mock.calls.filter((_, at) => offer.mock.settledResults[at].value).map(([name]) => name));
}

test.each([1, 2, 3])(
  "the report and every byte of the pack are the same for any number of threads (%i)",
  async (seed) => {
    const run = runOf(seed);
    const alone = await scored(run);
    expect(Object.keys(alone.report.causes)).toEqual(["forgotten", "never-stored", "not-retrieved"]);
    for (const pool of pools) {
      const jobsDone = watch(pool);
      expect(await scored(run, pool)).toEqual(alone);
      expect(jobsDone()).toEqual(new Set(["gradeTasks", "processEpisodes"]));
    }
  },
);

test("where only the report is wanted, one thread helps to grade, and changes nothing", async () => {
  const run = runOf(6);
  const [alone] = await scoreLocally(await workOn(run));
  const jobsDone = watch(pools[0]);
  const [helped] = await scoreLocally(await workOn(run, pools[0]));
  expect(helped.report).toEqual(alone.report);
  expect(jobsDone()).toContain("gradeTasks");
});

test("steps give the same run wherever a line names its episode and trial, and in any order", async () => {
  const run = runOf(4);
  const { report } = await scored(run);
  const rewritten = [
    run.steps.map(({ episode, ...rest }) => ({ ...rest, episode })),
    run.steps.map((step) => ({ ...step, trial: 0 })),
    run.steps.map(({ episode, step, ...rest }) => ({ step, episode, trial: 0, ...rest })),
    run.steps.map((step, at) => run.steps[at === 8 ? 9 : at === 9 ? 8 : at] ?? step),
    // JSON takes the last of two fields with one name.
    run.steps.map((step) => `{"episode":"p0",${JSON.stringify(step).slice(1)}\n`).join(""),
  ];
  for (const steps of rewritten) expect((await scored({ ...run, steps }, pools[0])).report).toEqual(report);
});

test("a trial that only a later line of an episode names, at its end, is a trial of its own", async () => {
  const key = [
    { task: "t", track: "memory-tracking", episode: "p", gold: "Tartu", facts: [{ text: "Tartu", step: 1 }] },
  ];
  const results = [0, 1].map((trial) => ({ task: "t", trial, answer: "no idea" }));
  const steps = [
    { episode: "p", step: 1, memory: ["Lives in Tartu"] },
    { episode: "p", step: 2, memory: ["Likes tea"], trial: 1 },
  ];
  expect((await scored({ key, results, steps })).report.causes).toEqual({ "never-stored": 1, misread: 1 });
});

test("of several bad steps, the first is refused with its file and line, though a thread met it", async () => {
  const run = runOf(5);
  run.steps[6].memory = 7;
  run.steps[60].memory = 8;
  run.steps[120] = { step: 1 };
  const refusal = await scored(run, pools[0]).catch((error) => error);
  expect(refusal).toBeInstanceOf(InputError);
  expect(refusal.message).toMatch(/^steps.jsonl, line 7: "memory" is 7/);
});
