import { expect, test } from "vitest";
import { z } from "zod";
import { parseAt, parseRecord } from "./parse";
import { Result } from "./result";

test("a field that a strict schema lacks is named by its path", () => {
  const schema = z.object({ tracks: z.array(z.strictObject({})) });
  expect(() => parseAt(schema, { tracks: [{ metrcs: [] }] }, { file: "b.json" })).toThrow(
    'b.json: there is no field "tracks.0.metrcs".',
  );
});

test("a harness's own field with one of our names is metadata, but a fault inside ours is an error", () => {
  const own = { recall: 0.8, prediction: "Oslo", criteria: ["be brief"], evidence: "page 3", options: { A: "Oslo" } };
  expect(parseRecord(Result, { task: "a", ...own, seed: 1 }, { file: null })).toEqual({
    task: "a",
    metadata: { ...own, seed: 1 },
  });
  expect(() => parseRecord(Result, { task: "a", prediction: { probSafe: 2, safe: true } }, { file: null })).toThrow(
    '"prediction.probSafe" is 2',
  );
});
