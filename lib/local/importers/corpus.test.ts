import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { builtInBenchmarks } from "@/lib/core/benchmarks";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";

describeShared("real result files", () => {
  const entries = ["expected.json", "expected-more.json"].flatMap((name) =>
    JSON.parse(readFileSync(shared("corpus", name), "utf8")),
  );
  for (const entry of entries) {
    test(entry.path, async () => {
      const { report, metric, codes } = await score(shared("corpus", entry.path), {
        key: entry.key ? shared("corpus", entry.key) : undefined,
        declared: entry.flags[0] === "--track" ? { track: entry.flags[1] } : {},
      });
      expect(report.others).toBeUndefined();
      // An entry that names no track or metric means the headline of the first track.
      const lead = report.tracks[0]?.track;
      const headline = builtInBenchmarks.find(({ id }) => id === report.benchmark)?.tracks.find(({ id }) => id === lead)
        ?.metrics[0];
      for (const { track = lead, metric: id = headline, ability, value, n } of entry.expect) {
        const figure = ability ? metric(track, id)?.abilities[ability] : metric(track, id);
        const name = [track, id, ability].join(" ");
        expect(figure?.n, name).toBe(n);
        expect(Math.abs(Number(figure?.value) - value), name).toBeLessThanOrEqual(0.0001);
      }
      expect(codes).toEqual(expect.arrayContaining(entry.findings ?? []));
      expect(codes.filter((code) => entry.absent?.includes(code))).toEqual([]);
      if (entry.causes) expect(report.causes).toEqual(entry.causes);
    }, 120_000);
  }
});
