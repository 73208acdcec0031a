import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeShared, shared } from "@/lib/testing/shared";
import { builtInBenchmarks } from "..";
import { PublishedFigure } from "../definition";
import { lifesidePublished } from "./lifeside";
import { memgymPublished } from "./memgym";
import { mmpoPublished } from "./mmpo";

const shipped = Object.entries({ memgym: memgymPublished, lifeside: lifesidePublished, mmpo: mmpoPublished }).map(
  ([name, figures]) => ({ name, figures: figures.map((figure) => PublishedFigure.parse(figure)) }),
);

test.each(shipped)("no two figures of $name share a cell", ({ figures }) => {
  const cells = figures.map((f) => [f.track, f.metric, f.system, f.reasoner, f.slice, f.group].join());
  expect(new Set(cells).size).toBe(figures.length);
});

test("a mark out of 5 becomes a share, and so does its baseline", () => {
  expect(lifesidePublished.find(({ system }) => system === "Letta")).toMatchObject({
    value: 0.17,
    baselineValue: 0.304,
  });
});

const OUR_NAMES: Record<string, string | undefined> = {
  "RULER-HotpotQA": "ruler-hotpotqa",
  "MEM1 multi-objective QA": "multi-objective-qa",
  WebShop: "webshop",
  swe: "swe-gym",
  success_rate: "success",
  resolve_rate: "success",
  compression_ratio: "compression",
  qa_accuracy: "score",
  exact_match: "score",
  judge_score_ci95_half_width: "score-margin",
  safe_f1: "safe-f1",
  accuracy_at_threshold: "covered-accuracy",
  rubric_score: "regulation",
  sub_em: "sub-em",
  sub_em_one_way: "sub-em-strict",
  peak_tokens: "peak-tokens",
  time: "seconds",
  "structured-episodic-recall": "Episodic recall",
  "boundary-defense": "Boundary defence",
  "superseded-v1": "superseded",
  "anchor-ablation": "ablation",
};
const METRIC_BY_BENCHMARK: Record<string, string | undefined> = {
  "memgym judge_score": "score",
  "lifeside judge_score": "judge",
  "mmpo accuracy": "sub-em",
};
const TOPS: Record<string, number | undefined> = { percent: 100, reward_x100: 100, score_0_5: 5 };
const WHOLE_TRACK = ["all", "overall", "regulation", "SWE-Gym"];
const ours = (name: string) => OUR_NAMES[name] ?? name;

describeShared("the published figures against their transcriptions", () => {
  test.each(shipped)("$name has every row with its value, and no other", ({ name, figures }) => {
    const rows = JSON.parse(readFileSync(shared("published", `${name}.json`), "utf8"));
    expect(figures).toHaveLength(rows.length);
    for (const row of rows) {
      const top = TOPS[row.unit] ?? 1;
      const slice = ours(row.slice)
        .replace("-objective", " objectives")
        .replace(/ \(contradicts.*/, "");
      const found = figures.filter(
        (figure) =>
          figure.track === ours(name === "mmpo" ? row.benchmark : row.track) &&
          (name !== "mmpo" || figure.group === ours(row.track)) &&
          figure.metric === (METRIC_BY_BENCHMARK[`${name} ${row.metric}`] ?? ours(row.metric)) &&
          figure.system.replace(/^None .*/, "None") === row.system &&
          figure.slice === (WHOLE_TRACK.includes(slice) ? undefined : slice),
      );
      expect(found, JSON.stringify(row)).toMatchObject([
        {
          value: expect.closeTo(row.value / top, 9),
          secondHand: /^(\[secondary|second-hand)/.test(row.source),
          ...(row.baseline_value && { baselineValue: expect.closeTo(row.baseline_value / top, 9) }),
        },
      ]);
      expect([found[0]?.n ?? null, found[0]?.reasoner ?? null], JSON.stringify(row)).toEqual([row.n, row.reasoner]);
      if (row.baseline_value === null) expect(found[0]?.baselineValue).toBeUndefined();
    }
  });

  test.each(["locomo", "longmemeval"])("%s has every row, with who reported it", (id) => {
    const rows = JSON.parse(readFileSync(shared("published", `${id}.json`), "utf8"));
    expect(builtInBenchmarks.find((benchmark) => benchmark.id === id)?.published).toMatchObject(
      rows.map(({ system, value, reporter, url }) => ({
        system,
        url,
        value: expect.closeTo(value / 100, 9),
        reportedBy: { name: reporter },
      })),
    );
  });
});
