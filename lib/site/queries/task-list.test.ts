import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { TaskQuery } from "@/lib/local/pack";
import { writeNote } from "@/lib/site/commands/write-note";
import { owner, submitFiles } from "@/lib/testing/community";
import { eachWithStore } from "@/lib/testing/store";
import { explore } from "./exploration";
import { correctedCauses, failuresOf } from "./failures";
import { rivalsOf } from "./rivals";
import { requireRun } from "./run";
import { savedReportFor } from "./saved-report";
import { taskCsv } from "./task-csv";
import { neighboursOf, taskList } from "./task-list";

eachWithStore();

const ANSWERS = { "c10#1": "-5", "c2#100": "a;=1+1;b", "c2#10": "=1+1", "c2#9": "-x", "c2#1": "yes" };

async function runOf(system = "A", answers = ANSWERS) {
  const results = Object.entries(answers).map(([task, answer]) => ({ task, answer, gold: "yes", grader: "exact" }));
  return requireRun(
    owner,
    await submitFiles({ "manifest.json": { format: "memboard/1", system }, "results.jsonl": results }),
  );
}
const listOf = (run, query) => taskList(run, run.scoring.benchmark, TaskQuery.parse(query));
const idsOf = async (run, query) => (await listOf(run, query)).rows.map(({ id }) => id);
const IN_ORDER = ["c2#1", "c2#9", "c2#10", "c2#100", "c10#1"];

test("ids sort by their numbers, in the list and from one task to the next", async () => {
  const run = await runOf();
  const { rows } = await listOf(run, { sort: "id" });
  expect(rows.map(({ id }) => id)).toEqual(IN_ORDER);
  expect(await neighboursOf(run, rows[2], { sort: "id" })).toMatchObject({ previous: rows[1], next: rows[3] });
});

test("a corrected cause moves its task between filters and counts, and a note can be found", async () => {
  const run = await runOf();
  await writeNote(owner, run.id, { track: "main", task: "c2#9", trial: 0, cause: "stale", text: "Ask Marit" });
  expect(await idsOf(run, { cause: "stale" })).toEqual(["c2#9"]);
  expect(await listOf(run, { cause: "unknown" })).toMatchObject({ total: 3, causes: { stale: 1, unknown: 3 } });
  const { counts, corrections } = await failuresOf(run, undefined);
  for (const found of [{ causes: counts.causes, corrections }, await correctedCauses(run, run.scoring)])
    expect(found).toEqual({ causes: { stale: 1, unknown: 3 }, corrections: 1 });
  expect((await savedReportFor(owner, { runs: [run.id] })).runs[0].report.causes).toEqual({ stale: 1, unknown: 3 });
  expect(await idsOf(run, { q: "marit" })).toEqual(["c2#9"]);
  expect(await idsOf(run, { noted: "true" })).toEqual(["c2#9"]);
  expect((await idsOf(run, { sort: "cause" }))[0]).toBe("c2#9");
});

test("the CSV has the list's order, notes and corrections, and no cell that a spreadsheet would run", async () => {
  const run = await runOf();
  await writeNote(owner, run.id, { track: "main", task: "c2#9", trial: 0, cause: "stale", text: "Ask Marit" });
  const text = [...(await taskCsv(run, TaskQuery.parse({ sort: "id" })))].join("");
  const rows = parse(text, { columns: true, bom: true });
  expect(rows.map(({ task }) => task)).toEqual(IN_ORDER);
  expect(rows.map(({ answer }) => answer)).toEqual(["yes", "'-x", "'=1+1", "a;=1+1;b", "-5"]);
  expect(rows[1]).toMatchObject({ cause: "unknown", corrected_cause: "stale", note: "Ask Marit" });
  expect(text).toContain('"a;=1+1;b"');
});

test("only runs that have the task are offered to stand beside it", async () => {
  const run = await runOf();
  await runOf("Same tasks");
  await runOf("Has it too", { "c2#9": "no", other: "no" });
  await runOf("Unrelated", { other: "no" });
  const rivals = await rivalsOf(owner, await explore(run, { task: "c2#9" }));
  expect(rivals.map(({ system }) => system)).toEqual(["Has it too", "Same tasks"]);
});
