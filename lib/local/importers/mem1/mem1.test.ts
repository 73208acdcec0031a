import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { sampledRows } from "./key";
import { peakTokens } from "./peak-tokens";
import { lastAnswer } from "./turns";

const TRACK = "multi-objective-qa";
const FILE = "rag_train_reconstruction_dicts_tiny-1B.jsonl";
const PROMPT = "Think, then search. Answer the following questions: Which lake?; Which king?";
const GOLD = [["Orma", "Lake Orma"], ["Henry VI"]];

const row = (index: number, answer: string, more = {}) => ({
  q: PROMPT,
  t0: "<think>Nothing yet.</think>",
  r0: "<think>Nothing yet.</think><search>lake</search>",
  i0: "<information>Orma is a lake.</information>",
  t1: "<think>The lake is Orma.</think>",
  r1: `<think>The lake is Orma.</think><answer>${answer}</answer>`,
  index,
  Golden_answer: GOLD,
  Exact_match: 1,
  ...more,
});
const failed = { index: 9, hash: "h", error: "", question: "Unknown", Golden_answer: "Unknown", Exact_match: false };

test("EM and F1 are sums, a failed row scores 0, and each turn's think block is a memory", async () => {
  const rows = [failed, row(0, "Orma; Henry VI"), row(1, "Orma; Henry"), row(2, "Orma;Henry VI;", { Exact_match: 0 })];
  const { report, metric, tasks, episodes } = await score(folderWith({ [FILE]: rows }));
  expect(report).toMatchObject({ format: "mem1", system: "tiny-1B", reasoner: "tiny-1B" });
  expect(metric(TRACK, "em")).toMatchObject({ value: 3 / 4, n: 4, slices: { objectives: { 2: { n: 4 } } } });
  expect(metric(TRACK, "f1")?.value).toBeCloseTo((2 + 1 + 2 / 3) / 4);
  expect(metric(TRACK, "peak-tokens")?.n).toBe(2);
  expect(tasks[1]).toMatchObject({ id: "2#0", question: "Which lake?; Which king?", status: "passed" });
  expect(episodes[0]?.steps.map(({ delta, messages }) => [delta.changes[0]?.text, messages?.[0]?.content])).toEqual([
    ["Nothing yet.", PROMPT],
    ["The lake is Orma.", "<information>Orma is a lake.</information>"],
  ]);
});

test("each number of objectives is a run of its own", async () => {
  const rows = [row(0, "Orma; Henry VI"), row(0, "Orma", { Golden_answer: ["Vell", "Orma"], Exact_match: true })];
  const { report } = await score(folderWith({ [FILE]: rows }));
  expect([report, ...(report.others ?? [])].map(({ tracks }) => tracks[0]?.metrics.em?.value)).toEqual([1, 2]);
  await expect(score(folderWith({ [FILE]: [...rows, failed] }))).rejects.toThrow(/line 3: this row failed/);
});

test("an answer after the tenth turn is not read, and a finding says so", async () => {
  const turns = Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`r${n}`, "<search>lake</search>"]));
  const late = row(0, "", { ...turns, r10: "<answer>Orma; Henry VI</answer>" });
  const { metric, codes, episodes } = await score(folderWith({ [FILE]: [late] }));
  expect([metric(TRACK, "em")?.value, episodes[0]?.steps.length]).toEqual([0, 11]);
  expect(codes).toContain("turns-unscored");
});

test.each([
  ["<answer>a</answer> <ANSWER> B </Answer>", "B"],
  ["<answer>a</answer> <answer>b", null],
  ["</answer> <answer>b", null],
  ["<answer>a <|im_start|>assistant <answer>b</answer>", "b"],
  ["no tags", null],
])("the last answer of %j is %j", (reply, answer) => {
  expect(lastAnswer([{ think: "", reply, information: "" }])).toBe(answer);
});

test("peak tokens span the previous turn and this one, or all of them, plus the longest recalled memory", async () => {
  const words = (count: number) => " cat".repeat(count);
  const turn = (t: number, r: number, i: number) => ({ think: words(t), reply: words(r), information: words(i) });
  const turns = [turn(1, 2, 10), turn(3, 4, 20), turn(5, 6, 40)];
  expect(await peakTokens(turns, [])).toEqual({ "peak-tokens": 3 + 4 + 20 + 5 + 6, "peak-tokens-uncompressed": 91 });
  expect(await peakTokens(turns, [words(2), words(7)])).toEqual({ "peak-tokens": 45, "peak-tokens-uncompressed": 98 });
  expect(await peakTokens([], ["<|endoftext|>"])).toMatchObject({ "peak-tokens": 7 });
  expect(await peakTokens(turns, ["a".repeat(1e6)])).toBeNull();
});

test("WebShop's rewards are imported, and a malformed reply scores 0", async () => {
  const shop = (index: number, reward: number) => ({
    index,
    q: "Buy tea",
    t0: "",
    r0: "<answer>click[buy]</answer>",
    reward,
  });
  const { metric } = await score(folderWith({ "shop.jsonl": [shop(0, 1), shop(1, 0.5), shop(2, -1)] }));
  expect(metric("webshop", "reward")).toMatchObject({ value: 0.5, n: 3, trust: "checked" });
});

test("the sample is NumPy's", () => {
  expect(sampledRows(10, 10, 42)).toEqual([8, 1, 5, 0, 7, 2, 9, 4, 3, 6]);
});

function dataset(rows: number) {
  const column = (name: string, value: unknown) => ({ name, data: Array(rows).fill(value), type: "JSON" as const });
  const columnData = [
    column("prompt", [{ role: "user", content: PROMPT }]),
    column("reward_model", { ground_truth: { target: GOLD } }),
  ];
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 500 }));
}

test("a Parquet dataset is a key of the 1,000 rows that the harness samples", async () => {
  const rows = sampledRows(1200, 1000, 42).map((index) => row(index, "Orma; Anne", { Exact_match: 0 }));
  const key = folderWith({ "test.parquet": dataset(1200) });
  const { metric, codes } = await score(folderWith({ [FILE]: rows }), { key });
  expect(metric(TRACK, "em")).toMatchObject({ value: 1, n: 1000, trust: "rescored" });
  expect(codes).toEqual([]);
});

test("a Parquet file that is cut short is refused by name", async () => {
  const key = folderWith({ "test.parquet": dataset(5).slice(0, 100) });
  await expect(score(folderWith({ [FILE]: [row(0, "")] }), { key })).rejects.toThrow(/test\.parquet: this Parquet/);
});

test("a key's tasks with another number of objectives are not missing", async () => {
  const line = (objectives: number) => ({
    task: `${objectives}#0`,
    episode: `${objectives}#0`,
    track: TRACK,
    slices: { objectives },
    gold: GOLD,
  });
  const key = folderWith({ "key.jsonl": [line(2), line(8)] });
  expect((await score(folderWith({ [FILE]: [row(0, "Orma; Anne")] }), { key })).codes).toEqual([]);
});
