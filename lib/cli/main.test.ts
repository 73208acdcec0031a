import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { complete, scriptedServer, send } from "@/lib/local/models/testing/scripted-server";
import { folderWith } from "@/lib/testing/files";
import { explainError } from "./errors";

/** Runs one command in this process, and returns its exit code and all that it said on standard error. */
async function memboard(words: string[], prepare = async () => {}) {
  const { argv } = process;
  const said = [vi.spyOn(process.stderr, "write").mockReturnValue(true), vi.spyOn(console, "error").mockReturnValue()];
  process.argv = ["node", "memboard", ...words];
  try {
    // Commander keeps the flags of an earlier command.
    vi.resetModules();
    await (await import("./main")).main(prepare);
    return { code: process.exitCode, errors: said.flatMap(({ mock }) => mock.calls).join("\n") };
  } finally {
    Object.assign(process, { argv, exitCode: undefined });
    vi.restoreAllMocks();
  }
}

const RUN = { "manifest.json": { format: "memboard/1" }, "results.jsonl": [{ task: "t", gold: "a", answer: "a" }] };

test("a mistyped flag is refused before the site is built", async () => {
  const prepare = vi.fn(() => {
    throw new Error("Stop before a server starts.");
  });
  expect((await memboard(["serve", "--prot", "3000"], prepare)).errors).toContain("unknown option '--prot'");
  expect(prepare.mock.calls).toEqual([]);
  await memboard(["serve", "--port", "3000"], prepare);
  expect(prepare.mock.calls).toEqual([["site"]]);
});

test("a path that leads through a file is refused in one sentence, by whichever command", async () => {
  const run = folderWith(RUN);
  const path = join(run, "manifest.json", "x");
  const refusal = `error: ${path}: this path cannot be used (not a directory). Check it, and who may use it.`;
  vi.stubEnv("MEMBOARD_DATA", path);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await memboard(["token", "me@example.org"])).toEqual({ code: 2, errors: refusal });
  for (const words of [
    ["report", run, "--out", join(path, "report.html")],
    ["score", run, "--benchmark", join(path, "mine.json")],
  ])
    expect(await memboard(words)).toEqual({ code: 2, errors: expect.stringMatching(/^error: .*$/) });
});

test.runIf(existsSync("/dev/full"))("a full disk is named in one sentence", () => {
  const write = async () => writeFileSync("/dev/full", "x");
  return expect(write().catch(explainError)).resolves.toMatch(/^a disk is full\. .*TMPDIR/);
});

test("a judge whose address is empty, as from an unset variable, is refused and not passed over", async () => {
  const { code, errors } = await memboard(["score", folderWith(RUN), "--judge-endpoint", "", "--judge-model", "m"]);
  expect([code, errors]).toEqual([2, expect.stringContaining("expected an http or https address")]);
});

const DEFINITION = {
  id: "errands",
  name: "Errands",
  tracks: [{ id: "main", name: "Main", grader: "exact", metrics: ["score"] }],
  metrics: [{ id: "score", name: "Score" }],
};
const definitionFile = () => join(folderWith({ "mine.json": DEFINITION }), "mine.json");

test("a probed bundle names the benchmark that --benchmark's file defines, and not that file", async () => {
  const top_logprobs = [{ token: "a", logprob: -0.5 }];
  const logprobs = { content: [{ ...top_logprobs[0], top_logprobs }] };
  const { endpoint } = await scriptedServer((response) => complete(response, "a", { logprobs }));
  const [run, out] = [folderWith({ ...RUN, "steps.jsonl": [{ episode: "e", step: 1, memory: "m" }] }), folderWith()];
  await memboard(["probe", run, "--endpoint", endpoint, "--model", "m", "--out", out, "--benchmark", definitionFile()]);
  expect(JSON.parse(readFileSync(join(out, "manifest.json"), "utf8")).benchmark).toBe("errands");
});

test("an upload declares the benchmark that --benchmark's file defines, and not that file", async () => {
  const declared: unknown[] = [];
  const site = createServer((request, response) => {
    if (request.method === "POST") declared.push(new URL(request.url, "http://site").searchParams.get("benchmark"));
    request.resume().on("end", () => send(response, request.method === "POST" ? 400 : 200, {}));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void site.close());
  await once(site, "listening");
  const url = `http://127.0.0.1:${site.address().port}`;
  await memboard(["submit", folderWith(RUN), "--url", url, "--token", "t", "--benchmark", definitionFile()]);
  expect(declared).toEqual(["errands"]);
});
