import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeSandbox } from "@/lib/local/sandbox";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { scoreLocally } from "./score-local";
import { StepSpool } from "./step-spool";

const MANIFEST = { format: "memboard/1", benchmark: "lifeside", system: "Test" };
const keyLine = (task, episode, gold, more = {}) => ({ task, track: "memory-tracking", episode, gold, ...more });
const KEY = [
  keyLine("a1", "a", "Tartu", { facts: [{ text: "Tartu", step: 1 }] }),
  keyLine("a2", "a", "oboe"),
  keyLine("b1", "b", "Volvo", { facts: [{ text: "Volvo", step: 2, replaces: "Saab" }] }),
];
const RESULTS = KEY.map(({ task }) => ({ task, answer: "no idea" }));
const STEPS = [
  { episode: "a", step: 1, memory: ["Lives in Tartu", "Likes tea"] },
  {
    episode: "a",
    step: 2,
    memory: ["Lives in Tartu", "Likes tea"],
    messages: [{ role: "user", content: "I play the oboe." }],
  },
  { episode: "a", step: 3, memory: ["Likes tea"] },
  { episode: "b", step: 1, changes: [{ op: "add", id: "car", text: "Drives a Saab" }] },
  { episode: "b", step: 2 },
];

function run({ results = RESULTS, steps = STEPS, sessions = undefined, manifest = MANIFEST } = {}) {
  const folder = folderWith({
    "run/manifest.json": manifest,
    "run/results.jsonl": results,
    "run/steps.jsonl": steps,
    "key/key.jsonl": KEY,
    ...(sessions && { "key/sessions.jsonl": sessions }),
  });
  return score(join(folder, "run"), { key: join(folder, "key") });
}
const causes = ({ tasks }) => Object.fromEntries(tasks.map(({ id, cause, causeStep }) => [id, [cause, causeStep]]));
const CAUSES = { a1: ["forgotten", 3], a2: ["never-stored", 2], b1: ["stale", 2] };

test("lines may come in any order", async () => {
  const shuffled = (lines) => fc.shuffledSubarray(lines, { minLength: lines.length });
  await fc.assert(
    fc.asyncProperty(shuffled(RESULTS), shuffled(STEPS), async (results, steps) => {
      const scored = await run({ results, steps });
      expect(causes(scored)).toEqual(CAUSES);
      expect(scored.report.causes).toEqual({ forgotten: 1, stale: 1, "never-stored": 1 });
    }),
    { numRuns: 15 },
  );
});

test("a report is the same with and without a pack", async () => {
  const out = join(folderWith(), "sandbox");
  for (const { folder } of (await writeSandbox({ out, personas: 1 })).runs) {
    const [bare] = await scoreLocally({ path: folder, key: out });
    expect(bare.report).toEqual((await score(folder, { key: out })).report);
  }
});

test.each([
  ["with no conversation", {}],
  ["with the key's conversation", { "key/sessions.jsonl": [{ episode: "a", step: 2, messages: STEPS[1].messages }] }],
])("a failure that nothing recorded can explain is unknown with or without a pack, %s", async (_, sessions) => {
  const folder = folderWith({
    "run/manifest.json": MANIFEST,
    "run/results.jsonl": [{ ...RESULTS[0], retrieved: ["Likes tea", "Lives in Tartu"] }, ...RESULTS.slice(1)],
    "key/key.jsonl": KEY,
    ...sessions,
  });
  const [path, key] = [join(folder, "run"), join(folder, "key")];
  const [bare] = await scoreLocally({ path, key });
  expect(bare.report.causes).toEqual({ misread: 1, unknown: 2 });
  expect(bare.report).toEqual((await score(path, { key })).report);
});

test("memory in the key's own sessions explains failures with or without a pack", async () => {
  const files = { "run/manifest.json": MANIFEST, "run/results.jsonl": RESULTS, "key/key.jsonl": KEY };
  const folder = folderWith({ ...files, "key/sessions.jsonl": STEPS });
  const [bare] = await scoreLocally({ path: join(folder, "run"), key: join(folder, "key") });
  expect(bare.report.causes).toEqual({ forgotten: 1, stale: 1, "never-stored": 1 });
});

test("the spool hands back the first of each step, in order, whatever snapshots share", () => {
  const memory = fc.option(
    fc.array(fc.constantFrom("a", "b", { id: "1", text: "a" }, { id: "1", text: "a", pinned: true })),
    { nil: undefined },
  );
  fc.assert(
    fc.property(fc.array(fc.record({ episode: fc.constantFrom("a", "a", "b"), step: fc.nat(6), memory })), (steps) => {
      const spool = new StepSpool();
      const isFirst = (step) =>
        steps.find((other) => other.episode === step.episode && other.step === step.step) === step;
      expect(steps.map((step) => spool.add(step))).toEqual(steps.map(isFirst));
      const expected = steps.filter((step) => isFirst(step) && step.episode === "a").sort((a, b) => a.step - b.step);
      expect([...spool.steps({ id: "a", trial: 0 })]).toEqual(expected);
      spool.close();
    }),
  );
});

test("of a repeated task or step only the first counts, and a finding says so", async () => {
  const scored = await run({
    results: [...RESULTS, { task: "a1", answer: "Tartu" }],
    steps: [...STEPS, { episode: "a", step: 3, memory: ["Lives in Tartu"] }],
  });
  expect(causes(scored)).toEqual(CAUSES);
  expect(scored.codes).toEqual(["duplicate-task", "duplicate-step"]);
});

test("a step whose conversation is null takes the key's, as one without the field does", async () => {
  const sessions = [{ episode: "a", step: 2, messages: STEPS[1].messages }];
  const scored = await run({ sessions, steps: STEPS.map((step) => ({ ...step, messages: null })) });
  expect(causes(scored)).toEqual(CAUSES);
});

test("the key's sessions fill in what the run's steps leave out", async () => {
  const session = (step, content) => ({ episode: "a", step, messages: [{ role: "user", content }] });
  const scored = await run({ sessions: [session(4, "Bye."), session(1, "An oboe!"), session(2, "Overridden.")] });
  const { steps } = scored.episodes.find(({ id }) => id === "a");
  expect(steps.map(({ messages }) => messages?.[0].content)).toEqual([
    "An oboe!",
    "I play the oboe.",
    undefined,
    "Bye.",
  ]);
  expect(causes(scored)).toEqual({ ...CAUSES, a2: ["never-stored", 1] });
});

test.each([
  [STEPS.slice(0, -1), 'episode "b" end at 1'],
  [[...STEPS, { episode: "c", step: 1 }], 'episode "c", which is not in the key'],
])("steps that do not fit the key raise a finding", async (steps, message) => {
  expect((await run({ steps })).report.findings).toMatchObject([
    { code: "step-mismatch", message: expect.stringContaining(message) },
  ]);
});

test("steps that name another trial than their tasks raise a finding", async () => {
  expect((await run({ results: RESULTS.map((result) => ({ ...result, trial: 1 })) })).report.findings).toMatchObject([
    { code: "step-mismatch", message: expect.stringMatching(/"a", trial 0.*"a", trial 1 have no steps/) },
  ]);
});

test("of a session that the key repeats only the first counts", async () => {
  const session = (content) => ({ episode: "a", step: 4, messages: [{ role: "user", content }] });
  const { steps } = (await run({ sessions: [session("Bye."), session("Again.")] })).episodes[0];
  expect(steps.slice(3).map(({ messages }) => messages[0].content)).toEqual(["Bye."]);
});

test("an unusable probe raises a warning with its reason, and a usable one none", async () => {
  const token = (...logprobs) => ({ token: "a", top_logprobs: logprobs.map((logprob) => ({ token: "a", logprob })) });
  const probes = [{ logprobs: [token(-0.1, -3)] }, { entropy: 0.4 }, { logprobs: [token()] }, { logprobs: [token(7)] }];
  const { report } = await run({ steps: STEPS.map((step, at) => ({ ...step, probe: probes[at] })) });
  const warning = (place, reason) => ({
    code: "unusable-probe",
    severity: "warning",
    message: expect.stringContaining(place),
    remedy: expect.stringContaining(reason),
  });
  expect(report.findings).toMatchObject([
    warning('step 3 of episode "a"', "top_logprobs"),
    warning('step 1 of episode "b"', "raw logits"),
  ]);
});

test("a wording miss keeps its score, and has a status and no cause", async () => {
  const { tasks, report } = await run({ results: [{ task: "a1", answer: "It is Tartu, of course" }] });
  expect(tasks[0]).toMatchObject({ status: "wording-miss", score: 0, cause: null });
  expect(report.causes).toEqual({});
});

test("no credential reaches a pack, a manifest or a finding", async () => {
  const secret = `sk-${"made0up".repeat(4)}`;
  const scored = await run({
    manifest: { ...MANIFEST, system: `Test ${secret}`, llm_args: { token: "made0up" } },
    results: [
      { task: "a1", answer: secret, retrieved: [`Tartu ${secret}`], config: { api_key: "made0up" } },
      { task: secret, error: "401 for Authorization: Bearer made0up" },
    ],
    steps: [
      { episode: "a", step: 1, memory: [`Tartu ${secret}`], messages: [{ role: "user", content: `Tartu ${secret}` }] },
    ],
  });
  expect(scored.codes).toContain("unknown-task");
  expect(scored.tasks[0].diagnosis.passage.text).toBe("Tartu [redacted]");
  expect(JSON.stringify(scored)).not.toContain("made0up");
});
