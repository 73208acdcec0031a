import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openDatabase } from "@/lib/local/sqlite";
import { folderWith } from "@/lib/testing/files";
import { KAYAK, OBOE, scoreBeside, TALLINN, TORTOISE } from "@/lib/testing/stores";

const NOW = "2026-01-05T10:00:00.123456-08:00";
const [MARCH, APRIL, MAY] = ["2031-03-10T16:00:00+00:00", "2031-04-07T09:00:00+00:00", "2031-05-02T13:15:00+00:00"];
const BOAT = "Bruno owns a boat.";

function historyDb(rows: (string | null)[][], setUp = "") {
  const file = join(folderWith(), "history.db");
  const db = openDatabase(file);
  db.exec(`${setUp}; CREATE TABLE history (id TEXT PRIMARY KEY, memory_id TEXT, old_memory TEXT, new_memory TEXT, event TEXT,
    created_at DATETIME, updated_at DATETIME, is_deleted INTEGER, actor_id TEXT, role TEXT)`);
  const insert = db.prepare(
    "INSERT INTO history (id, event, memory_id, new_memory, created_at, updated_at) VALUES (?, ?, ?, ?, ?, ?)",
  );
  for (const [at, [event, id, text, created = NOW, updated = null]] of rows.entries())
    insert.run(`row-${rows.length - at}`, event, id, text, created, updated);
  db.close();
  return file;
}
const beside = (rows: (string | null)[][]) => scoreBeside({ "history.db": readFileSync(historyDb(rows)) });

test("mem0's history with the story's times shows the session in which a fact was lost", async () => {
  const { memory, causes } = await beside([
    ["ADD", "a", KAYAK, MARCH],
    ["ADD", "v", TALLINN, "2032-03-10T16:00:00+00:00"],
    ["ADD", "b", OBOE, APRIL],
    ["UPDATE", "a", BOAT, MARCH, APRIL],
    ["DELETE", "b", null, APRIL, MAY],
  ]);
  expect(memory()).toEqual([[KAYAK], [BOAT, OBOE], [BOAT]]);
  expect(memory("conv-02")[0]).toEqual([TALLINN]);
  expect(causes.slice(0, 3)).toEqual([
    ["forgotten", 2],
    ["forgotten", 3],
    ["never-stored", 3],
  ]);
});

test("with the clock's times it still shows forgetting, in no session", async () => {
  const { memory, causes, finding } = await beside([
    ["ADD", "a", KAYAK],
    ["ADD", "v", TALLINN],
    ["ADD", "b", OBOE, APRIL],
    ["UPDATE", "a", "Bruno owns a kayak.", NOW, NOW],
    ["UPDATE", "a", BOAT, NOW, NOW],
    ["DELETE", "b", null, APRIL, NOW],
  ]);
  expect(memory().slice(2)).toEqual([[OBOE], [OBOE, KAYAK, "Bruno owns a kayak."], [BOAT]]);
  expect(causes.slice(0, 4)).toEqual([
    ["forgotten", null],
    ["forgotten", null],
    ["never-stored", 3],
    ["misread", null],
  ]);
  expect(finding("memory-store").message).toContain("3 entries and 3 updates and deletes");
});

test("a change with the clock's time goes to the session of the next entry that has the story's", async () => {
  const { memory, causes } = await beside([
    ["ADD", "a", KAYAK, MARCH],
    ["ADD", "v", TALLINN, "2032-03-10T16:00:00+00:00"],
    ["UPDATE", "a", BOAT, MARCH, NOW],
    ["ADD", "b", OBOE, APRIL],
    ["DELETE", "b", null, APRIL, NOW],
    ["ADD", "c", TORTOISE, MAY],
  ]);
  expect(memory()).toEqual([[KAYAK], [BOAT, OBOE], [BOAT, TORTOISE]]);
  expect(causes.slice(0, 2)).toEqual([
    ["forgotten", 2],
    ["forgotten", 3],
  ]);
});

test("the clean-up after a run that was started over, and that of a small store, forget nothing", async () => {
  const ids = ["a", "b", "c", "d", "e"];
  const { memory } = await beside([
    ...ids.map((id) => ["ADD", id, `${TORTOISE} (${id})`, APRIL]),
    ...ids.map((id) => ["DELETE", id, null, APRIL, NOW]),
    ["ADD", "k", KAYAK, MARCH],
    ["ADD", "o", OBOE, APRIL],
    ["DELETE", "k", null, MARCH, NOW],
    ["DELETE", "o", null, APRIL, NOW],
  ]);
  expect(memory()).toEqual([[KAYAK], [KAYAK, OBOE], [KAYAK, OBOE]]);
});

test("a harness that empties its store before and after the run forgets nothing", async () => {
  const ids = ["a", "b", "c", "d", "e"];
  const run = (prefix: string, text: string) => [
    ...ids.map((id) => ["ADD", prefix + id, `${text} (${id})`]),
    ...ids.map((id) => ["DELETE", prefix + id, null]),
  ];
  const { memory } = await beside([...run("old", OBOE), ...run("new", KAYAK)]);
  expect(memory().slice(3)).toEqual([ids.map((id) => `${KAYAK} (${id})`)]);
});

test("a database with a write-ahead log is read, and nothing is written beside it", async () => {
  const file = historyDb([["ADD", "a", KAYAK]], "PRAGMA journal_mode = WAL");
  expect((await scoreBeside({}, { memory: file })).memory().at(-1)).toEqual([KAYAK]);
  expect(readdirSync(join(file, ".."))).toEqual(["history.db"]);
});

test("another database, or a damaged one, says so", async () => {
  const other = openDatabase(":memory:").exec("CREATE VIEW history AS SELECT 1 AS new_memory").serialize();
  const damaged = readFileSync(historyDb([["ADD", "a", KAYAK]])).subarray(0, 5000);
  expect((await scoreBeside({ "history.db": other })).finding("untied-store").message).toContain("not mem0's");
  expect((await scoreBeside({ "history.db": damaged })).finding("untied-store").message).toContain("damaged");
});

const anyValue = (value: unknown): object => {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === "object") return { kvlistValue: { values: attributesOf(value) } };
  return typeof value === "number" ? { intValue: String(value) } : { stringValue: value };
};
const attributesOf = (fields: object) =>
  Object.entries(fields).map(([key, value]) => ({ key, value: anyValue(value) }));

let started = 0;
const span = (fields: object, more: object = {}) => ({
  traceId: "t",
  spanId: `s${++started}`,
  startTimeUnixNano: `${1_790_000_000 + started}000000000`,
  attributes: attributesOf(fields),
  ...more,
});
const memorySpan = (operation: string, session: number, fields: object = {}, more: object = {}) =>
  span(
    {
      "gen_ai.operation.name": operation,
      "gen_ai.memory.store.id": "bruno",
      ...Object.fromEntries(Object.entries(fields).map(([name, value]) => [`gen_ai.memory.${name}`, value])),
    },
    { parentSpanId: `session${session}`, ...more },
  );
const sessions = [1, 2, 3].map((n) =>
  span({ "harness.session": n, "gen_ai.conversation.id": "conv-01" }, { spanId: `session${n}` }),
);
const exported = (spans: object[]) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });

test("OpenTelemetry spans are replayed in order of time, under the session of their parent", async () => {
  const spans = [
    memorySpan("create_memory_store", 1),
    memorySpan("create_memory", 1, { records: JSON.stringify([{ id: "a", content: KAYAK }]) }),
    memorySpan("upsert_memory", 2, { records: [{ id: "b", content: BOAT }] }),
    memorySpan("update_memory", 2, { "record.id": "b", records: [{ content: OBOE }] }),
    memorySpan("create_memory", 3, { records: [{ content: TORTOISE }] }, { status: { code: 2 } }),
    memorySpan("delete_memory", 3, { "record.id": "a" }),
    memorySpan("delete_memory", 3, { "record.count": 1 }),
    memorySpan("search_memory", 3, { "query.text": "What instrument does Bruno play?", records: "[]" }),
    memorySpan("delete_memory_store", 3),
  ];
  const { memory, causes, codes } = await scoreBeside({
    "traces.jsonl": [exported(spans.toReversed()), exported(sessions)],
  });
  expect(memory()).toEqual([[KAYAK], [KAYAK, OBOE], [OBOE]]);
  expect(causes.slice(0, 3)).toEqual([
    ["forgotten", 3],
    ["not-retrieved", 2],
    ["never-stored", 3],
  ]);
  expect(codes).toEqual(["memory-store"]);
});

test("a delete that names no record empties the store", async () => {
  const spans = [
    memorySpan("create_memory", 1, { records: [{ content: KAYAK }] }),
    memorySpan("delete_memory", 2),
    memorySpan("create_memory", 2, { records: [{ content: OBOE }] }),
  ];
  const { memory } = await scoreBeside({ "traces.json": exported([...sessions, ...spans]) });
  expect(memory()).toEqual([[KAYAK], [OBOE], [OBOE]]);
});

test.each([
  ["content capture", {}],
  ["OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT", { records: '[{"content": "Bruno bou' }],
])("spans without whole records point to %s", async (remedy, fields) => {
  const { finding } = await scoreBeside({ "traces.json": exported([memorySpan("create_memory", 1, fields)]) });
  expect(finding("untied-store").remedy).toContain(remedy);
});
