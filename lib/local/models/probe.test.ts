import { existsSync, readdirSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { ANCHORS } from "./anchors";
import { probeUpload } from "./probe";
import { ProbeSettings } from "./probe-settings";
import { complete, type Script, scriptedServer, send } from "./testing/scripted-server";

const toss = { token: "a", logprob: -Math.LN2 };
const coin = (response: ServerResponse) =>
  complete(response, "a", { logprobs: { content: [{ ...toss, top_logprobs: [toss, toss] }] } });

const files = {
  "manifest.json": { format: "memboard/1", system: "Notes", claims: [{ track: "main", metric: "score", value: 1 }] },
  "results.jsonl": [{ task: "t", episode: "e", question: "Where, for $& dollars?", reward: 1 }],
  "steps.jsonl": [
    { episode: "e", step: 3, changes: [{ op: "add", id: "b", text: "Lisbon" }] },
    { episode: "e", step: 1, memory: [{ id: "a", text: "Porto" }] },
    { episode: "e", step: 2, probe: { entropy: 9 } },
    { episode: "f", step: 1, memory: "Porto" },
    { episode: "unrecorded", step: 1, probe: { entropy: 9 } },
  ],
};

async function probeWith(script: Script, run = folderWith(files)) {
  const server = await scriptedServer(script);
  const out = join(folderWith(), "out");
  const plans: number[][] = [];
  const given = { endpoint: server.endpoint, model: "m", out, question: ANCHORS.progress, retries: 0, concurrency: 1 };
  const probe = (more = {}) =>
    probeUpload(run, ProbeSettings.parse({ ...given, ...more }), undefined, {
      onPlan: ({ steps, memories, calls }) => plans.push([steps, memories, calls]),
    });
  const curves = async () =>
    (await score(out)).episodes.map(({ outline }) => outline?.map(({ entropy }) => entropy?.value ?? null));
  return { ...server, run, out, plans, probe, curves };
}

test("each different memory is asked about once, greedily, and earlier probes are replaced", async () => {
  const { probe, plans, calls, curves, out } = await probeWith(coin);
  expect(await probe()).toEqual({ probed: 4, truncated: 0, unprobed: [] });
  await probe();
  expect(plans).toEqual([
    [4, 2, 2],
    [4, 2, 0],
  ]);
  expect(calls.map(({ said }) => said)).toEqual(
    ["Porto", "Porto\nLisbon"].map((memory) => `<memory>\n${memory}\n</memory>\n\n${ANCHORS.progress}`),
  );
  expect(calls[0]?.body).toMatchObject({ temperature: 0, max_tokens: 256, logprobs: true, top_logprobs: 20 });
  const bit = expect.closeTo(Math.LN2);
  expect(await curves()).toEqual([[bit, bit, bit], [bit], [null]]);
  expect((await score(out)).report.claims).toMatchObject([{ outcome: "agrees" }]);
});

test.each([
  [500, "Broken"],
  [400, "content_filter"],
])("a %s on one memory costs only its steps, and the same command asks for it again", async (status, message) => {
  const { probe, plans } = await probeWith((response, { said }, earlier) =>
    said.includes("Lisbon") && earlier === 0 ? send(response, status, { error: { message } }) : coin(response),
  );
  expect(await probe()).toMatchObject({ probed: 3, unprobed: [expect.stringContaining(message)] });
  expect(await probe()).toMatchObject({ probed: 4, unprobed: [] });
  expect(plans[1]).toEqual([4, 2, 1]);
});

test("an endpoint that is down leaves no bundle", async () => {
  const { probe, out } = await probeWith((response) => send(response, 503, {}));
  await expect(probe()).rejects.toMatchObject({ kind: "unavailable" });
  expect(existsSync(join(out, "manifest.json"))).toBe(false);
});

test("a memory that is too large is reported on its step", async () => {
  const error = { code: "context_length_exceeded", message: "Too many tokens" };
  const { probe, out } = await probeWith((response, { said }) =>
    said.includes("Lisbon") ? send(response, 400, { error }) : coin(response),
  );
  expect(await probe()).toMatchObject({ probed: 3, unprobed: [expect.stringMatching(/"e", step 3\. .*too large/)] });
  expect((await score(out)).episodes[0]?.steps[2]?.metadata?.unprobed).toContain("too large");
});

test("an endpoint without log-probabilities is told so after one call", async () => {
  const { probe, calls } = await probeWith((response) => complete(response, "Fine.", { logprobs: null }));
  await expect(probe()).rejects.toThrow("returned no log-probabilities");
  expect(calls).toHaveLength(1);
});

test("one reply without log-probabilities, after others that had them, costs only its step", async () => {
  const { probe } = await probeWith((response, { said }) =>
    said.includes("Lisbon") ? complete(response, "Fine.", { logprobs: null }) : coin(response),
  );
  expect(await probe()).toMatchObject({ probed: 3, unprobed: [expect.stringContaining("step 3")] });
});

test("a dry run calls and writes nothing", async () => {
  const { probe, plans, calls, out } = await probeWith(coin);
  await probe({ dryRun: true });
  expect([plans, calls, existsSync(out)]).toEqual([[[4, 2, 2]], [], false]);
});

test("the direct-answer anchor quotes the task, and needs one", async () => {
  await expect((await probeWith(coin)).probe({ question: ANCHORS.answer })).rejects.toThrow('episode "f" has none');
  const { probe, calls } = await probeWith(
    coin,
    folderWith({ ...files, "steps.jsonl": files["steps.jsonl"].slice(0, 1) }),
  );
  await probe({ question: ANCHORS.answer });
  expect(calls[0]?.said).toMatch(/answer to this\? Where, for \$& dollars\?$/);
});

test("a foreign upload of two runs becomes two bundles with the same figures", async () => {
  const row = { q: "Which lake?", t0: "<think>Orma</think>", r0: "<answer>Orma</answer>", index: 0, Exact_match: 1 };
  const run = folderWith({
    "a.jsonl": [{ ...row, Golden_answer: ["Orma"] }],
    "b.jsonl": [{ ...row, Golden_answer: ["Vell"] }],
  });
  const { probe, out, calls } = await probeWith(coin, run);
  await probe();
  const [before, after] = [(await score(run)).report, (await score(out)).report];
  expect([after.tracks, after.others?.[0]?.tracks]).toEqual([before.tracks, before.others?.[0]?.tracks]);
  expect(calls).toHaveLength(1);
});

test("nobody's files are written over, and a run without snapshots is refused", async () => {
  const { probe, run } = await probeWith(coin);
  for (const out of [run, join(run, "inside")]) await expect(probe({ out })).rejects.toThrow("overlaps");
  await expect(probe({ out: folderWith(files) })).rejects.toThrow("already holds other files");
  await expect(probe({ out: join(folderWith({ file: "text" }), "file/out") })).rejects.toThrow("cannot be written to");
  expect(readdirSync(run)).toHaveLength(3);
  const bare = await probeWith(coin, folderWith({ ...files, "steps.jsonl": [] }));
  await expect(bare.probe()).rejects.toThrow("nothing to probe");
});
