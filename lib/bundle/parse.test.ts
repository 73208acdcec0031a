import { expect, test } from "vitest";
import { z } from "zod";
import { parseAt } from "./parse";

test("a field that a strict schema lacks is named by its path", () => {
  const schema = z.object({ tracks: z.array(z.strictObject({})) });
  expect(() => parseAt(schema, { tracks: [{ metrcs: [] }] }, { file: "b.json" })).toThrow(
    'b.json: there is no field "tracks.0.metrcs".',
  );
});
