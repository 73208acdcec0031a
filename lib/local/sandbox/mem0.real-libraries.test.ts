import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { examplesOf } from "@/e2e/support/docs";
import { folderWith, writeFiles } from "@/lib/testing/files";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { libraryScript } from "@/lib/testing/python";
import { score } from "@/lib/testing/score";
import { writeSandbox } from ".";

const runMem0 = libraryScript("run_mem0.py");
const EMBEDDER = process.env.MEMBOARD_TEST_EMBEDDER;
if (runMem0 && !EMBEDDER)
  process.stderr.write("Skipped, as MEMBOARD_TEST_EMBEDDER is not set (see .ci/install-embedder): mem0\n");

const told = (episode, name, offset) => (lines, at) => ({
  episode,
  step: at + 1,
  time: `2031-0${at + 1}-${10 + offset}T09:30:00Z`,
  messages: lines.said.map((content, turn) => ({ id: `D${at + 1}:${turn + 1}`, role: "user", name, content })),
  ...lines.acts,
});
const SESSIONS = [
  ...[
    { said: ["I bought a green kayak.", "Lovely weather today.", "My sister lives in Tromsø."] },
    { said: ["I took up the oboe."], acts: { revise: { "Ada bought a green kayak.": "Ada bought a boat." } } },
    { said: ["The gate code is 4471.", "The spare key is under the fern."], acts: { verbatim: true } },
    { said: ["My tortoise is called Pebble."], acts: { forget: ["Ada took up the oboe."] } },
    { said: ["My tortoise is called Pebble.", "I planted a walnut tree."] },
  ].map(told("ada", "Ada", 0)),
  ...[
    { said: ["I repair antique clocks.", "My van broke down near Ghent."] },
    { said: ["I adopted a ferret."], acts: { forget: ["Bruno's van broke down near Ghent."] } },
    { said: ["I joined a fencing club."], acts: { reset: true } },
  ].map(told("bruno", "Bruno", 5)),
];
const KEY = [
  ["kayak", "ada", "What colour is the kayak that Ada bought?", "green", "D1:1"],
  ["oboe", "ada", "Which instrument did Ada take up?", "oboe", "D2:1"],
  ["tortoise", "ada", "What is Ada's tortoise called?", "Pebble", "D4:1"],
  ["club", "bruno", "Which club did Bruno join?", "fencing", "D3:1"],
].map(([task, episode, question, gold, turn]) => ({ task, track: "main", episode, question, gold, evidence: [turn] }));

describe.runIf(runMem0 && EMBEDDER)("the real mem0", () => {
  let [work, key, seen] = ["", "", {}];
  beforeAll(async () => {
    work = mkdtempSync(join(tmpdir(), "memboard-test-"));
    key = join(work, "story");
    writeFiles(key, { "sessions.jsonl": SESSIONS, "questions.jsonl": KEY, "key.jsonl": KEY });
    writeFiles(work, examplesOf("docs/your-system.md").files);
    await writeSandbox({ out: join(work, "sandbox"), personas: 1, policy: "no-memory" });
    await runMem0(EMBEDDER, work);
    seen = JSON.parse(readFileSync(join(work, "seen.json"), "utf8"));
  }, 400_000);
  afterAll(() => rmSync(work, { recursive: true }));

  const memories = (episode) => memoryAfterEach(episode).map((texts) => texts.toSorted());
  const causes = ({ tasks }) => tasks.slice(0, 2).map(({ diagnosis }) => [diagnosis.cause, diagnosis.step]);

  /** The run's answers without its steps, and one of its copies of history.db in their place. */
  function fromHistory(name, database) {
    const folder = folderWith();
    for (const file of ["manifest.json", "results.jsonl"])
      copyFileSync(join(work, name, "run", file), join(folder, file));
    return score(folder, { key, memory: join(work, name, database) });
  }

  describe.each(["sync", "async"])("%s", (name) => {
    test("the recorder has what mem0 held after every step, what it found, and each entry's source", async () => {
      const run = await score(join(work, name, "run"), { key });
      expect(run.episodes.flatMap(memories)).toEqual(seen[name].held);
      expect(seen[name].held.map((held) => held.length)).toEqual([2, 3, 5, 5, 6, 2, 2, 1]);
      for (const { id, result } of run.tasks)
        expect(result.retrieved.map(({ text }) => text)).toEqual(seen[name].found[id]);
      expect(seen[name].found.tortoise[0]).toBe("Ada's tortoise is called Pebble.");
      const sources = run.episodes[0].steps.map(({ delta }) =>
        delta.changes.map(({ op, source }) => [op, source?.join()]),
      );
      expect(sources.slice(1, 3)).toEqual([
        [
          ["update", "D1:1,D1:2,D1:3"],
          ["add", "D2:1"],
        ],
        [
          ["add", "D3:1"],
          ["add", "D3:2"],
        ],
      ]);
      expect(causes(run)).toEqual([
        ["forgotten", 2],
        ["forgotten", 4],
      ]);
    });

    test("history.db, copied after any step, ends in the same memory", async () => {
      for (const [at, { episode, step }] of SESSIONS.entries()) {
        const { episodes } = await fromHistory(name, `history-${episode}-${step}.db`);
        const last = memories(episodes.find(({ id }) => id === episode)).at(-1);
        expect.soft(last, `${episode} ${step}`).toEqual(seen[name].held[at]);
      }
    });
  });

  test("one history.db whose entries have the story's times gives the recorder's memory at every step", async () => {
    const [recorded, read] = [await score(join(work, "dated/run"), { key }), await fromHistory("dated", "history.db")];
    expect(recorded.episodes.flatMap(memories)).toEqual(seen.dated.held);
    expect(read.episodes.map(memories)).toEqual(recorded.episodes.map(memories));
    expect(causes(read)).toEqual(causes(recorded));
  });

  test("the recipe in the docs records the sandbox, and its failures get causes", async () => {
    const { report } = await score(join(work, "recipe/run"), { key: join(work, "sandbox") });
    expect(report.findings).toEqual([]);
    expect(report.tracks.filter(({ answered, expected }) => answered !== expected)).toEqual([]);
    expect(report.causes["never-stored"]).toBeGreaterThan(0);
    expect(report.causes.misread).toBeGreaterThan(0);
  });
});
