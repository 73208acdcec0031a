import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { complete, scriptedServer, send } from "@/lib/local/models/testing/scripted-server";
import { folderWith } from "@/lib/testing/files";
import { hasPython, python, RECORDERS } from "@/lib/testing/python";
import { score } from "@/lib/testing/score";
import { writeSandbox } from ".";

const COIN = [0.5, 0.5].map((chance, side) => ({ token: `side ${side}`, logprob: Math.log(chance) }));

async function record(endpoint, episodes = "archive-4") {
  const [sandbox, out] = [folderWith(), folderWith()];
  await writeSandbox({ out: sandbox, personas: 1, policy: "no-memory" });
  const options = ["--endpoint", endpoint, "--model", "scripted", "--episodes", episodes, "--trials", "2"];
  const env = { OPENAI_API_KEY: "test-key", no_proxy: "127.0.0.1" };
  await python([join(RECORDERS, "example-summary.py"), sandbox, out, ...options], { env });
  return { sandbox, out };
}

describe.runIf(hasPython)("example-summary.py", () => {
  test("each summary is written from the last one and a page, probed, and is all that the answer sees", async () => {
    const { endpoint, calls } = await scriptedServer((response, { said, body }) => {
      const memory = body.messages[0].content.match(/Your memory: (.*)/)?.[1];
      const logprobs = { content: [{ ...COIN[0], top_logprobs: COIN }] };
      if (body.logprobs) complete(response, "side 0", { logprobs, finish_reason: "length" });
      else if (body.seed) complete(response, `${memory} ${body.seed}:${said.match(/page (\d)/)[1]}`);
      else complete(response, memory ?? "unknown");
    });
    const { sandbox, out } = await record(endpoint);

    const { tasks, episodes, codes, report } = await score(join(out, "summary"), { key: sandbox });
    expect(codes.filter((code) => code !== "missing-tasks")).toEqual([]);
    expect(report).toMatchObject({ reasoner: "scripted", synthetic: true });
    expect(tasks.flatMap(({ result }) => (result ? [[result.trial, result.answer]] : [])).sort()).toEqual([
      [0, "(empty) 1:1 1:2 1:3 1:4"],
      [1, "(empty) 2:1 2:2 2:3 2:4"],
    ]);
    const entropies = episodes.flatMap(({ outline }) => outline.flatMap(({ entropy }) => entropy ?? []));
    expect(entropies).toEqual(Array(10).fill(expect.objectContaining({ value: expect.closeTo(Math.LN2) })));

    const baseline = JSON.parse(readFileSync(join(out, "no-memory/results.jsonl"), "utf8"));
    expect(baseline).toMatchObject({ answer: "unknown", retrieved: [] });
    expect(calls.filter(({ body }) => !body.seed && JSON.stringify(body).includes("Harbour archive"))).toEqual([]);
    expect(new Set(calls.map(({ authorization }) => authorization))).toEqual(new Set(["Bearer test-key"]));
  });

  test("stops with the endpoint's own message, or when no episode is chosen", async () => {
    const { endpoint } = await scriptedServer((response) => send(response, 404, { error: "no such model" }));
    await expect(record(endpoint)).rejects.toThrow(/answered 404: .*no such model/);
    await expect(record(endpoint, "archive-5")).rejects.toThrow("no episode's id ends with archive-5");
  });
});
