import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, writeFiles } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";
import { diagnose, EpisodeRecord } from "./index";

const KEY = shared("corpus/keys/locomo/locomo10.json");
/** The rules were not tuned to the labels of these conversations. */
const HELD_BACK = /^conv-(30|43)#/;

const linesOf = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

function shareOf(name: string, rows, isCounted): number {
  const counted = rows.filter(isCounted).length;
  console.info(`${name}: ${counted} of ${rows.length}, ${((100 * counted) / rows.length).toFixed(1)}%`);
  return counted / rows.length;
}

const isRight = ({ cause, steps, found }) => found.cause === cause && (steps?.includes(found.causeStep) ?? true);
const isWrong = (row) => !isRight(row) && row.found.cause !== "unknown";

/**
 * Model-labelled, before any diagnosis was seen. `entries` are the places of the entries that hold a task's answer.
 * A seeded draw decided which tasks are `heldBack` from tuning.
 */
const labelsOf = (style: string) => linesOf(join(import.meta.dirname, "labels", `${style}.jsonl`));
const tool = () => import(shared("tools/make-fault-runs.mjs"));

/** Retrieves, withholds or deletes the entries that hold each answer, and sets each diagnosis beside the true cause. */
async function planted(labels, entriesOf, runs = ["misread", "not-retrieved", "forgotten"]) {
  const marked = labels.map((label) => ({ held: label.entries.length ? "yes" : "no", ...label }));
  const rows = [];
  for (const { name, results, steps, truth } of (await tool()).faultRuns(marked, entriesOf, 1)) {
    if (!runs.includes(name)) continue;
    const folder = folderWith({ "manifest.json": { format: "memboard/1", benchmark: "locomo", system: name } });
    writeFiles(folder, { "results.jsonl": results, "steps.jsonl": steps });
    rows.push(...beside(truth, labels, await score(folder, { key: KEY })));
  }
  return rows;
}

const beside = (truth, labels, { tasks }) =>
  truth
    .map((row) => ({
      ...row,
      heldBack: labels.find(({ task }) => task === row.task).heldBack,
      found: tasks.find(({ id }) => id === row.task),
    }))
    .filter(({ found }) => found.status === "failed");

function expectShares(style: string, rows, { right, wrong }: { right: number; wrong: number }): void {
  for (const isHeldBack of [true, false]) {
    const name = `${style}, ${isHeldBack ? "held back" : "tuned on"}`;
    const part = rows.filter(({ heldBack }) => heldBack === isHeldBack);
    expect.soft(shareOf(`${name}, right`, part, isRight)).toBeGreaterThanOrEqual(right);
    expect.soft(shareOf(`${name}, wrong`, part, isWrong)).toBeLessThanOrEqual(wrong);
  }
}

describeShared("diagnosis of other styles of memory", () => {
  test("a summary of each session", async () => {
    const { sessionsOf } = await tool();
    const summaries = (sample) =>
      sessionsOf(sample).map((step) => ({ step, text: sample.session_summary[`session_${step}_summary`] }));
    expectShares("summaries", await planted(labelsOf("summaries"), summaries), { right: 0.85, wrong: 0.09 });
  }, 120_000);

  test("MemU's event paragraphs", async () => {
    const { sessionsOf } = await tool();
    const read = (name) =>
      readFileSync(shared(`corpus/locomo-memu/conv26-with-store/memory/${name}_events.txt`), "utf8");
    const lines = ["Caroline", "Melanie"].flatMap((name) => read(name).match(/\S.*/g));
    const paragraphs = (sample) =>
      lines.map((text) => ({
        text,
        step: sessionsOf(sample).find((step) => text.startsWith(sample.conversation[`session_${step}_date_time`])),
      }));
    expectShares("paragraphs", await planted(labelsOf("paragraphs"), paragraphs), { right: 0.92, wrong: 0.07 });
  }, 120_000);

  test("SA-Mem's verbatim chunks, with the run's own failures", async () => {
    const labels = labelsOf("chunks");
    const rows = beside(labels, labels, await score(shared("corpus/locomo-sa-mem/with-store"), { key: KEY }));
    expectShares("chunks", rows, { right: 0.92, wrong: 0.06 });
  }, 120_000);

  test("notes without dates, all written at the last step", async () => {
    const { conversations, observations, sessionsOf } = await tool();
    const TEMPORAL = 2;
    const categoryOf = ([id, at]) => conversations.find(({ sample_id }) => sample_id === id).qa[at].category;
    // The labels say which dated notes hold a date, and no longer apply once the dates are gone.
    const labels = linesOf(shared("corpus/labels/memories.jsonl"))
      .filter(({ task }) => categoryOf(task.split("#")) !== TEMPORAL)
      .map((label) => ({ ...label, heldBack: HELD_BACK.test(label.task) }));
    const undated = (sample) =>
      observations(sample).map(({ text }) => ({
        step: sessionsOf(sample).at(-1),
        text: text.replace(/^.*?\d{4}: /, ""),
      }));
    const rows = await planted(labels, undated, ["misread", "not-retrieved"]);
    expectShares("undated notes", rows, { right: 0.91, wrong: 0.07 });
  }, 120_000);
});

describeShared("diagnosis of real memories", () => {
  test("faults planted in model-written memories get their cause, and a lossless store is not blamed", async () => {
    const folder = folderWith();
    execFileSync(process.execPath, [shared("tools/make-fault-runs.mjs"), folder]);
    const truth = linesOf(join(folder, "truth.jsonl"));
    const rows = [];
    const records = new Map();
    for (const run of ["misread", "not-retrieved", "forgotten", "lossless"]) {
      const { tasks, episodes } = await score(join(folder, run), { key: KEY });
      if (run === "misread") for (const episode of episodes) records.set(episode.id, new EpisodeRecord(episode));
      const found = new Map(tasks.map((task) => [task.id, task]));
      for (const row of truth) if (row.run === run) rows.push({ ...row, found: found.get(row.task) });
    }

    const failed = rows.filter(({ found }) => found.status === "failed");
    const faults = failed.filter(({ run }) => run !== "lossless");
    for (const isHeldBack of [true, false]) {
      const name = isHeldBack ? "held back" : "tuned on";
      const part = faults.filter(({ task }) => HELD_BACK.test(task) === isHeldBack);
      expect.soft(shareOf(`${name}, right`, part, isRight)).toBeGreaterThanOrEqual(0.92);
      expect.soft(shareOf(`${name}, wrong`, part, isWrong)).toBeLessThanOrEqual(0.05);
      for (const cause of ["never-stored", "forgotten", "not-retrieved", "misread"]) {
        const own = part.filter((row) => row.cause === cause);
        expect.soft(shareOf(`${name}, ${cause}`, own, isRight)).toBeGreaterThanOrEqual(0.85);
      }
    }
    const lossless = failed.filter(({ run }) => run === "lossless");
    expect.soft(shareOf("lossless store blamed", lossless, isWrong)).toBeLessThanOrEqual(0.005);

    // The notes that hold an answer are those that one run retrieves and the other withholds.
    const heldBack = faults.filter(({ task }) => HELD_BACK.test(task));
    const doubts = heldBack
      .filter(({ run }) => run === "not-retrieved")
      .flatMap(({ task, found }) => {
        const withheld = ({ id }) => !found.result.retrieved.some((item) => item.id === id);
        const holders = heldBack
          .find((row) => row.run === "misread" && row.task === task)
          .found.result.retrieved.filter(withheld);
        const asked = [];
        diagnose(
          { ...found, failed: true },
          records.get(found.episode),
          (doubt) => void asked.push({ ...doubt, holders }),
        );
        return asked;
      });
    const listsHolder = ({ candidates, holders }) =>
      candidates.some(({ text }) => holders.some((note) => note.text.includes(text)));
    expect(shareOf("held back, short lists with a holder", doubts, listsHolder)).toBeGreaterThanOrEqual(0.98);
  }, 240_000);

  test("what Mem0 retrieved is found to hold the answer, or to lack it, as the model-labelled rows say", async () => {
    const { tasks } = await score(shared("corpus/locomo-mem0-search/mem0-conv26"), { key: KEY });
    const rows = JSON.parse(readFileSync(shared("corpus/labels/mem0-conv26.json"), "utf8")).map((label, at) => ({
      ...label,
      isHeldBack: at % 2 === 1,
      facts: tasks.find(({ n }) => n === label.row).diagnosis.facts,
    }));
    const agrees = ({ retrieved, facts }) =>
      retrieved === "yes"
        ? facts.every(({ inContext }) => inContext)
        : facts.some(({ inContext }) => inContext === false);
    for (const [label, least] of [
      ["yes", 0.85],
      ["no", 0.9],
    ] as const) {
      const own = rows.filter(({ retrieved }) => retrieved === label);
      shareOf(
        `retrieved ${label}, held back`,
        own.filter(({ isHeldBack }) => isHeldBack),
        agrees,
      );
      expect.soft(shareOf(`retrieved ${label}, all`, own, agrees)).toBeGreaterThanOrEqual(least);
    }
  }, 60_000);

  test.each(["locomo-memu/conv26-with-store", "locomo-sa-mem/with-store"])(
    "over two thirds of the failures of %s get a cause",
    async (path) => {
      const failed = (await score(shared("corpus", path), { key: KEY })).tasks.filter(({ cause }) => cause);
      expect(shareOf(path, failed, ({ cause }) => cause !== "unknown")).toBeGreaterThan(2 / 3);
    },
    120_000,
  );
});
