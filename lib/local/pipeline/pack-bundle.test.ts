import { join } from "node:path";
import { expect, test } from "vitest";
import { Pack } from "@/lib/local/pack";
import { writeSandbox } from "@/lib/local/sandbox";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";
import { packAsBundle } from "./pack-bundle";
import { withLocalRuns } from "./score-local";

const figuresOf = ({ report }) =>
  report.tracks.map(({ track, metrics }) => [
    track,
    Object.entries(metrics).map(([id, { value, low, high, n }]) => [id, value, low, high, n]),
  ]);

async function expectRoundTrip(path, key, declared = {}) {
  const files = await withLocalRuns({ path, key, declared }, ([run]) => {
    const pack = Pack.open(run.pack);
    const written = packAsBundle(pack, run.manifest, declared.countMissingAsWrong).map(({ name, lines }) => [
      name,
      [...lines].join(""),
    ]);
    pack.close();
    return Object.fromEntries(written);
  });
  const bundle = folderWith(files);
  const [original, again, keyless] = [
    await score(path, { key, declared }),
    await score(bundle, { key }),
    await score(bundle),
  ];
  expect(figuresOf(again)).toEqual(figuresOf(original));
  expect(figuresOf(keyless)).toEqual(figuresOf(original));
  if (!declared.countMissingAsWrong) expect(again.report.causes).toEqual(original.report.causes);
  expect(again.episodes.map(({ outline }) => outline)).toEqual(original.episodes.map(({ outline }) => outline));
}

test.each(["rolling-summary", "sliding-window", "fact-store"])(
  "a download of the sandbox's %s scores the same again",
  async (policy) => {
    const out = join(folderWith(), "sandbox");
    const { runs } = await writeSandbox({ out, personas: 2, policy });
    await expectRoundTrip(runs[0].folder, out);
  },
);

test("a download keeps the gaps that its owner counted as wrong", async () => {
  const key = ["a", "b", "c", "d"].map((task) => ({ task, track: "main", gold: "yes" }));
  const results = [{ task: "a", answer: "yes" }, { task: "b" }];
  const run = folderWith({ "manifest.json": { format: "memboard/1" }, "results.jsonl": results });
  await expectRoundTrip(run, folderWith({ "key.jsonl": key }), { countMissingAsWrong: true });
});

describeShared("downloads of real runs", () => {
  test.each([
    ["example/run", "example/key.jsonl"],
    ["corpus/locomo-mem0-search/mem0-conv26", "corpus/keys/locomo/locomo10.json"],
    ["corpus/amemgym/qwen-awi", undefined],
    ["corpus/tau2/grok3-4x4", undefined],
    ["corpus/dynamic-cheatsheet/aime2024-gpt-4o-cumulative", undefined],
  ])("%s scores the same again", (path, key) => expectRoundTrip(shared(path), key && shared(key)));
});
