import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { judgedWork } from "@/lib/cli/judge-flags";
import { beliefEntropy } from "@/lib/core/entropy/entropy";
import { probeProblem } from "@/lib/core/entropy/probe-reply";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { ANCHORS } from "./anchors";
import { askAll } from "./ask-all";
import { ChatModel } from "./chat-model";
import { verdictQuestion } from "./judge";
import { ModelSettings } from "./model-settings";
import { probeUpload } from "./probe";
import { ProbeSettings } from "./probe-settings";
import { llamaServer } from "./testing/llama-server";
import { NOISE_VOCABULARY, noiseModel } from "./testing/noise-model";

const absent = spawnSync("llama-server", ["--version"]).error !== undefined;
if (absent) process.stderr.write("Skipped, as llama-server is not on PATH (see .ci/install-llama): llama.cpp\n");

describe.skipIf(absent)("a real llama.cpp server with random weights", () => {
  let [origin, folder] = ["", ""];
  let stop = () => {};

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "memboard-test-"));
    writeFileSync(join(folder, "noise.gguf"), noiseModel());
    ({ origin, stop } = await llamaServer(join(folder, "noise.gguf"), "-c 1280 --chat-template chatml"));
  });

  afterAll(() => {
    stop();
    rmSync(folder, { recursive: true, force: true });
  });

  async function probe(memories: string[], more = {}) {
    const run = folderWith({
      "manifest.json": { format: "memboard/1", system: "Notes" },
      "results.jsonl": [{ task: "t", episode: "e", reward: 1 }],
      "steps.jsonl": memories.map((memory, step) => ({ episode: "e", step, memory })),
    });
    const given = { endpoint: `${origin}/v1`, model: "noise", out: folderWith(), question: ANCHORS.progress };
    const settings = ProbeSettings.parse({ ...given, maxTokens: 6, vocabulary: NOISE_VOCABULARY, ...more });
    const outcome = await probeUpload(run, settings);
    return {
      outcome,
      entropies: (await score(settings.out)).episodes[0]?.outline?.map(({ entropy }) => entropy) ?? [],
    };
  }

  test("the band from the top 5 holds the entropy over the whole vocabulary", async () => {
    const [band] = (await probe(["Ada lives in Porto"], { alternatives: 5 })).entropies;
    const [whole] = (await probe(["Ada lives in Porto"], { alternatives: NOISE_VOCABULARY })).entropies;
    expect(whole?.coverage).toBeCloseTo(1, 4);
    expect(band?.value).toBeLessThan(whole?.value ?? 0);
    expect(band?.upper).toBeGreaterThan(whole?.value ?? Infinity);
  });

  test("truncation is recorded, and a memory past the context is reported", async () => {
    const { outcome, entropies } = await probe(["short", "long ".repeat(500)]);
    expect(outcome).toEqual({ probed: 1, truncated: 1, unprobed: [expect.stringMatching(/step 1\. .*too large/)] });
    expect(entropies.map((entropy) => entropy?.recomputed)).toEqual([true, undefined]);
  });

  test("its own and its legacy endpoint give one entropy, and greedy values after sampling give none", async () => {
    const ask = async (path: string, more = {}) => {
      const body = JSON.stringify({ prompt: "Ada", n_predict: 4, temperature: 0, n_probs: 5, ...more });
      const response = await fetch(origin + path, { method: "POST", body });
      return { logprobs: "stream" in more ? await response.text() : await response.json() };
    };
    const own = beliefEntropy(await ask("/completion"), undefined)?.value ?? -1;
    expect(beliefEntropy(await ask("/v1/completions"), undefined)?.value).toBeCloseTo(own, 2);
    expect(beliefEntropy(await ask("/completion", { stream: true }), undefined)?.value).toBeCloseTo(own, 2);
    expect(probeProblem(await ask("/completion", { post_sampling_probs: true }))).toBe("collapsed");
  });

  test("as a judge it never comes to an end, and nothing is stored", async () => {
    const store = new Map<string, string>();
    const model = new ChatModel(ModelSettings.parse({ endpoint: `${origin}/v1`, model: "noise" }));
    const progress = await askAll([verdictQuestion({ system: "Grade.", user: "{}", form: { scale: "binary" } })], {
      model,
      store,
    });
    expect(progress).toMatchObject({ readable: 0, failed: 1, lastFailure: expect.stringContaining("out of tokens") });
    expect(store.size).toBe(0);
  });

  test("a run that it judges has no figure from the server's judge, and keeps its own", async () => {
    const line = { task: "t", track: "s", question: "Pet?", gold: "Newt", answer: "Newt", verdict: true };
    const path = folderWith({
      "manifest.json": { format: "memboard/1", benchmark: "longmemeval" },
      "results.jsonl": [line],
    });
    const said = vi.spyOn(console, "error").mockImplementation(() => {});
    const work = await judgedWork({ path }, { judgeEndpoint: `${origin}/v1`, judgeModel: "noise" });
    expect(said).toHaveBeenLastCalledWith(expect.stringContaining("no reply came: 1"));
    said.mockRestore();
    expect((await score(path, work)).tasks).toMatchObject([{ status: "passed", scores: { judge: 1 } }]);
    expect((await score(path, work)).metric("s", "server-judge")).toBeUndefined();
  });
});
