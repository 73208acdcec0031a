import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { unlisted } from "@/lib/core/benchmarks";
import { scoreRun } from "@/lib/local/pipeline/score-run";
import { openDatabase } from "@/lib/local/sqlite";
import { folderWith } from "@/lib/testing/files";
import { buildSearchIndex, Pack, TaskQuery } from ".";

async function packOf(results, steps = [], { indexed = false, altered = "" } = {}) {
  const [pack, index] = ["pack", "index"].map((name) => join(folderWith(), name));
  const place = { file: null };
  const records = [
    ...results.map((result) => ({ kind: "result", result, place })),
    ...steps.map((step) => ({ kind: "step", step, place })),
  ];
  await scoreRun({
    records: () => records,
    manifest: { format: "memboard/1" },
    rules: { benchmark: unlisted, key: null },
    pack,
  });
  if (altered) openDatabase(pack).exec(altered).close();
  if (indexed) await buildSearchIndex(pack, index);
  const opened = Pack.open(pack, indexed ? index : undefined);
  onTestFinished(() => opened.close());
  return opened;
}

const asked = (task, ability, gold, told, answer, more = {}) => ({
  task,
  ability,
  gold,
  answer,
  episode: "e",
  facts: [{ text: gold, step: told }],
  ...more,
});
const RESULTS = [
  asked("home", "recall", "Tartu", 10, "Riga", { slices: { month: "May" } }),
  asked("home", "recall", "Tartu", 10, "Tartu", { trial: 1 }),
  asked("pet", "recall", "Pickle", 10, "Rex"),
  asked("car", "update", "Volvo", 20, "Volvo"),
  asked("job", "update", "nurse", 20, "She is a nurse"),
  asked("song", "update", "Jolene", 20, "none", { retrieved: ["A naïve tune AND more"] }),
  { task: "open", answer: "100% ungraded" },
];
const STEPS = [
  { episode: "e", step: 10, memory: ["Tartu", "Pickle"] },
  { episode: "e", step: 20, memory: ["Tartu", "Pickle", "Volvo", "nurse"] },
  { episode: "e", step: 30, memory: ["Volvo", "nurse"] },
];
const ids = (pack, query) => pack.page(TaskQuery.parse(query)).rows.map(({ id }) => id);

test("counts rows by status and cause, and offers the values that occur", async () => {
  const pack = await packOf(RESULTS, STEPS);
  const [track] = pack.overview.countsByTrack();
  expect(track).toMatchObject({ total: 7, statuses: { passed: 2, "wording-miss": 1, failed: 3, ungraded: 1 } });
  expect(track.abilities.map(({ ability, causes }) => [ability, causes])).toEqual([
    [null, {}],
    ["recall", { forgotten: 2 }],
    ["update", { "never-stored": 1 }],
  ]);
  expect(pack.overview.facets("main")).toMatchObject({
    abilities: ["recall", "update"],
    causes: ["forgotten", "never-stored"],
    slices: [{ name: "month", values: ["May"] }],
    metrics: ["score"],
  });
  expect(pack.episodeCount()).toBe(1);
  expect(ids(pack, { causeStep: "30" })).toEqual(["home", "pet"]);
});

test("sums losses by step, and retention by sessions since told", async () => {
  const { overview } = await packOf(RESULTS, STEPS);
  expect(overview.losses()).toMatchObject([{ episode: "e", step: 30, facts: 2, tasks: 2, failed: 2 }]);
  expect(overview.retention()).toEqual([
    { sessions: 1, facts: 3, held: 2 / 3, tasks: 3, accuracy: 2 / 3 },
    { sessions: 2, facts: 2, held: 0, tasks: 2, accuracy: 0 },
  ]);
  expect(overview.retention({ ability: "recall" })).toHaveLength(1);
});

test("a step that loses facts of two tracks is listed once, and under each track with that track's facts", async () => {
  const results = [
    asked("home", "recall", "Tartu", 10, "Riga", { track: "a" }),
    asked("pet", "recall", "Pickle", 10, "Rex", { track: "b" }),
  ];
  const { overview } = await packOf(results, STEPS);
  expect(overview.losses()).toMatchObject([{ step: 30, facts: 2, failed: 2 }]);
  expect(overview.losses("b")).toMatchObject([{ step: 30, facts: 1, example: "Pickle" }]);
});

test("refuses a pack from a later version, and does not misread it", () => {
  const file = join(folderWith(), "pack");
  openDatabase(file).exec("PRAGMA user_version = 99").close();
  expect(() => Pack.open(file)).toThrow(/version 99.*Upgrade/);
});

test("keeps each task's value with its trials folded", async () => {
  const values = (await packOf(RESULTS, STEPS)).overview.values("main", "score");
  expect(values.map(({ task, value }) => [task, value])).toEqual([
    ["home", 0.5],
    ["pet", 0],
    ["car", 1],
    ["job", 0],
    ["song", 0],
  ]);
});

test("a row's neighbours are those beside it in the list, under every filter and order", async () => {
  const pack = await packOf(RESULTS, STEPS);
  expect(ids(pack, { sort: "scores.score", order: "desc" })).toEqual([
    "home",
    "car",
    "home",
    "pet",
    "job",
    "song",
    "open",
  ]);
  for (const sort of ["n", "id", "cause", "ability", "scores.score"]) {
    for (const more of [{}, { order: "desc" }, { status: "failed" }, { order: "desc", ability: "update" }]) {
      const query = TaskQuery.parse({ sort, ...more });
      const { rows } = pack.page(query);
      for (const [at, row] of rows.entries())
        expect(pack.neighbours(row, query)).toEqual({ previous: rows[at - 1] ?? null, next: rows[at + 1] ?? null });
    }
  }
  expect(pack.neighbours({ n: 3 }, { status: "failed" })).toMatchObject({
    previous: { id: "pet" },
    next: { id: "song" },
  });
  expect(TaskQuery.safeParse({ sort: `scores.x"')` }).success).toBe(false);
});

test("the search index finds retrieved text, and reads no text as syntax", async () => {
  const pack = await packOf(RESULTS, STEPS, { indexed: true });
  for (const q of ["naive", "TUNE naïv", "tune AND", '"tune', "jolene: (more)"])
    expect(ids(pack, { q })).toEqual(["song"]);
  expect(ids(pack, { q: "Tartu OR Pickle" })).toEqual([]);
  expect(ids(pack, { q: "%" })).toEqual(["open"]);
  expect(ids(await packOf(RESULTS), { q: "tune" })).toEqual([]);
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: "binary" })), (q) => pack.count({ q }) <= RESULTS.length),
  );
});

test("every task and step comes back whole, across blocks", async () => {
  const long = (at: number) => `${at} é ${"word ".repeat(at === 7 ? 50_000 : 4000)}`;
  const results = Array.from({ length: 400 }, (_, at) => ({ task: `t${at}`, reward: 1, retrieved: long(at) }));
  const memoryAt = (at: number) => (at < 0 ? [] : [long(at + 1), long(at)]);
  const pack = await packOf(
    results,
    Array.from({ length: 30 }, (_, step) => ({ episode: "e", step, memory: memoryAt(step) })),
  );
  expect([...pack.rows()].map((row) => pack.detail(row).result)).toEqual(results);
  for (const step of [29, 0, 7, 8, 15, 14, 7]) {
    const { before, after } = pack.step("e", 0, step);
    expect([before, after].map((entries) => entries.map(({ text }) => text))).toEqual([
      memoryAt(step - 1),
      memoryAt(step),
    ]);
  }
  expect(pack.step("e", 0, 30)).toBeNull();
});

test.each([
  ["today's", ""],
  ["the first", "ALTER TABLE task DROP askedAt; ALTER TABLE task DROP cluster; PRAGMA user_version = 1"],
])("a pack of %s version lists the graded rows of episodes, with their steps and clusters", async (_, altered) => {
  const pack = await packOf(
    [asked("home", "recall", "Tartu", 10, "Riga", { step: 20, cluster: "Ada" }), RESULTS[3], RESULTS[6]],
    STEPS,
    { altered },
  );
  expect([...pack.askings("main")].map(({ id, step, cluster }) => [id, step, cluster])).toEqual([
    ["home", 20, "Ada"],
    ["car", undefined, undefined],
  ]);
  expect(pack.rowsWithId("home")[0]).not.toHaveProperty("cluster");
});
