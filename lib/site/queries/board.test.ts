import { expect, test } from "vitest";
import { leadOf } from "@/lib/core/boards";
import { VISITOR } from "@/lib/site/auth/access";
import { addKeyFile } from "@/lib/site/commands/add-key";
import { submitFiles, workOffQueue } from "@/lib/testing/community";
import { folderWith } from "@/lib/testing/files";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { addQuizKey, eachWithStore } from "@/lib/testing/store";
import { requireBoard } from "./board";
import { boardReply } from "./board-reply";
import { findPins, takeSnapshot } from "./board-snapshots";
import { comparedRuns } from "./comparison";
import { requireRun } from "./run";
import { standingsOf } from "./standing";

eachWithStore();

const reply = async (benchmark: string, track: string, query = {}) =>
  boardReply(await requireBoard(VISITOR, { benchmark, track }, query));

/** Forty questions. A run gives the gold to the first `right`, and `otherwise` to the rest. Its judge accepts the first `accepted`. */
async function siteOf(benchmark: string, track: string) {
  const key = quizKey(40).map((task) => ({ ...task, track }));
  await addKeyFile(benchmark, { location: `${folderWith({ "key.jsonl": key })}/key.jsonl`, name: "key.jsonl" }, false);
  return (
    system: string,
    right: number,
    { judge = "", accepted = right, otherwise = "a red hat", judged = true } = {},
  ) =>
    submitFiles({
      "manifest.json": { format: "memboard/1", benchmark, system, judge: judge ? { model: judge } : undefined },
      "results.jsonl": key.map(({ task, gold }, at) => ({
        task,
        track,
        answer: at < right ? gold : otherwise,
        verdict: judged ? at < accepted : undefined,
      })),
    });
}

test("match ranks LoCoMo, and verdicts that accept refusals cost a run only its rank by the judge", async () => {
  const submit = await siteOf("locomo", "qa");
  await submit("Fair", 30, { judge: "j", accepted: 32 });
  await submit("Flattered", 10, { judge: "j", accepted: 40, otherwise: "Unknown" });
  const board = await reply("locomo", "qa");
  expect(board).toMatchObject({
    metric: "match",
    leads: [{ run: board.rows[0].run, of: 2, real: true }],
    rows: [
      { system: "Fair", rank: { worst: 1 }, leniency: expect.closeTo(0.05) },
      { system: "Flattered", rank: { best: 2 }, leniency: 0.75 },
    ],
  });
  expect((await reply("locomo", "qa", { metric: "judge" })).rows).toMatchObject([
    { system: "Fair", rank: { worst: 1 } },
    { system: "Flattered", rank: null, unranked: { code: "implausible-verdicts" } },
  ]);
  await submit("Close", 29);
  const { cohorts } = await requireBoard(VISITOR, { benchmark: "locomo", track: "qa" }, {});
  expect(leadOf(cohorts[0])?.tied.map(({ contender }) => contender.system)).toEqual(["Close"]);
});

test("on LongMemEval, match ranks the runs that name no judge, unless the judge is asked for", async () => {
  const submit = await siteOf("longmemeval", "s");
  await submit("Named", 20, { judge: "j" });
  await submit("Unnamed", 5, { accepted: 39 });
  const bare = await submit("Bare", 30, { judged: false });
  const rows = async (query = {}) =>
    (await reply("longmemeval", "s", query)).rows.map((row) => [
      row.system,
      row.rankedBy,
      row.figure?.value,
      row.rank?.best,
    ]);
  expect(await rows()).toEqual([
    ["Bare", "match", 0.75, 1],
    ["Unnamed", "match", 0.125, 2],
    ["Named", "judge", 0.5, 1],
  ]);
  expect(await standingsOf(VISITOR, await requireRun(VISITOR, bare))).toMatchObject([
    { metric: { id: "match" }, ranking: { of: 2 } },
  ]);
  expect(await rows({ metric: "judge" })).toContainEqual(["Unnamed", "judge", 0.975, undefined]);
});

test("a board says while it is scored again, and a permanent link compares the scorings that it keeps", async () => {
  const ids = [await submitFiles(quizRun("A", 8)), await submitFiles(quizRun("B", 4))];
  const at = await takeSnapshot("quiz", "main");
  await addQuizKey(quizKey().with(7, { ...quizKey()[7], gold: "corrected" }));
  expect([(await reply("quiz", "main")).rescoring, (await reply("quiz", "main", { at })).rescoring]).toEqual([2, 0]);
  await workOffQueue();
  expect((await reply("quiz", "main")).rescoring).toBe(0);
  const scoresOf = async (pins) =>
    (await comparedRuns(VISITOR, ids, { pins })).map(({ scoring }) => scoring.report.tracks[0].metrics.score.value);
  expect([await scoresOf(null), await scoresOf(await findPins(at))]).toEqual([
    [0.7, 0.4],
    [0.8, 0.4],
  ]);
});

test("a run with as many tracks as an upload may have gets a standing on each", async () => {
  const results = Array.from({ length: 1000 }, (_, at) => ({ task: at, track: `k${at}`, reward: 1 }));
  const id = await submitFiles({ "manifest.json": { format: "memboard/1", system: "Wide" }, "results.jsonl": results });
  expect(await standingsOf(VISITOR, await requireRun(VISITOR, id))).toHaveLength(1000);
});
