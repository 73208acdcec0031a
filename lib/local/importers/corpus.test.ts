import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";

describeShared("real result files", () => {
  const entries = ["expected.json", "expected-more.json"].flatMap((name) =>
    JSON.parse(readFileSync(shared("corpus", name), "utf8")),
  );
  // These three have tests of their own, beside their graders.
  for (const entry of entries.filter(({ path }) => !/^(beam|halumem|memoryagentbench)\//.test(path))) {
    test(entry.path, async () => {
      const { report, metric, codes } = await score(shared("corpus", entry.path), {
        key: entry.key ? shared("corpus", entry.key) : undefined,
        declared: entry.flags[0] === "--track" ? { track: entry.flags[1] } : {},
      });
      expect(report.others).toBeUndefined();
      for (const { track, metric: id, ability, value, n } of entry.expect) {
        const figure = ability ? metric(track, id)?.abilities[ability] : metric(track, id);
        const name = [track, id, ability].join(" ");
        expect(figure?.n, name).toBe(n);
        expect(Math.abs(Number(figure?.value) - value), name).toBeLessThanOrEqual(0.0001);
      }
      expect(codes).toEqual(expect.arrayContaining(entry.findings ?? []));
      expect(codes.filter((code) => entry.absent?.includes(code))).toEqual([]);
      if (entry.causes) expect(report.causes).toEqual(entry.causes);
    });
  }
});
