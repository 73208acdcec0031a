import { trackOf, unlisted } from "@/lib/core/benchmarks";
import type { Total } from "@/lib/core/benchmarks/mapping";
import type { BundleRecord, Claim, Place } from "@/lib/core/bundle";
import { toleranceOf } from "@/lib/core/scoring/claims";
import { total } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Sheet } from "./sheets";
import type { Stated } from "./stated";

type Sums = { rows: number; judged: number; sum: number; passed: number; errored: number; means: Map<Total, number[]> };

/** Counts a run's rows as they go by, so that each stated total can be checked under the rule that it follows. */
export class Totals {
  private readonly sums = new Map<string, Sums & { track: string; ability?: string }>();

  constructor(private readonly sheets: Sheet[]) {}

  see(track: string, ability: string | undefined, verdict: unknown, errored: boolean, own: [Total, number][]): void {
    const name = `${track} ${ability}`;
    const sums = this.sums.get(name) ?? {
      track,
      ability,
      rows: 0,
      judged: 0,
      sum: 0,
      passed: 0,
      errored: 0,
      means: new Map(),
    };
    this.sums.set(name, sums);
    sums.rows++;
    sums.errored += Number(errored);
    if (typeof verdict === "number" || typeof verdict === "boolean" || errored) {
      sums.judged++;
      sums.sum += Number(verdict ?? 0);
      sums.passed += Number(Number(verdict) >= 0.5);
    }
    for (const [rule, value] of own) sums.means.get(rule)?.push(value) ?? sums.means.set(rule, [value]);
  }

  /** A table's last row of totals. Under "Total" or "Sum", a whole number counts the right answers. */
  ofRow({ label, value, place }: { label: string; value: number; place: Place }): Stated {
    const [n, sum] = (["judged", "sum"] as const).map((of) => total([...this.sums.values()].map((sums) => sums[of])));
    const isCount =
      value === sum || (Number.isInteger(value) && value > 1 && value <= (n ?? 0) && /total|sum/i.test(label));
    return { value: isCount ? value / (n || 1) : value > 1 ? value / 100 : value, place };
  }

  claims(stated: Stated[]): BundleRecord[] {
    const all = [...this.sums.values()];
    const claims = new Map<string, BundleRecord>();
    const add = (claim: Claim, place: Place): void => {
      // Twelve digits shed the noise of a division, and so keep the tolerance that the file's own digits give.
      claim.value = Number(claim.value.toPrecision(12));
      claims.set(JSON.stringify(claim), { kind: "claim", claim, place });
    };
    for (const parts of groupBy(stated, ({ rule, ability }) => JSON.stringify([rule, ability])).values())
      for (const figure of this.pooled(parts)) add(this.claimOf(figure), figure.place);
    for (const [track, groups] of groupBy(all, (sums) => sums.track)) {
      for (const rule of new Set(groups.flatMap(({ means }) => [...means.keys()]))) {
        if (stated.some((figure) => figure.rule?.metric === rule.metric)) continue;
        const scores = groups.flatMap(({ means }) => means.get(rule) ?? []);
        const claim = { track, metric: rule.metric, value: total(scores) / scores.length, n: scores.length };
        add({ ...claim, unchecked: rule.unchecked }, { file: this.sheets[0]?.files[0]?.path ?? null });
      }
    }
    return all.length ? [...claims.values()] : [];
  }

  /** Where each of a run's files sums up its own rows, their totals are pooled row by row. */
  private pooled(parts: Stated[]): Stated[] {
    const files = [...groupBy(parts, ({ place }) => place.file).values()];
    const firsts = files.flatMap(([first]) => first ?? []);
    const n = total(firsts.map((part) => part.n ?? Number.NaN));
    const [first] = firsts;
    if (!first || files.length === 1) return parts;
    if (n <= total(this.groupsOf(first).map(({ rows }) => rows)))
      return [{ ...first, n, value: total(firsts.map((part) => part.value * (part.n ?? 0))) / n }];
    const unchecked = "It is one of several files' totals, and does not say how many tasks it covers.";
    return parts.map((part) =>
      part.n ? part : { ...part, rule: { metric: this.metricOn(), ...part.rule, unchecked } },
    );
  }

  private groupsOf({ ability, rule }: Stated): (Sums & { track: string })[] {
    return [...this.sums.values()].filter(
      (sums) => (!ability || sums.ability === ability) && (rule?.track ?? sums.track) === sums.track,
    );
  }

  private metricOn(track = ""): string {
    const benchmark = this.sheets[0]?.cast.guide.benchmark ?? unlisted;
    const { metrics, grader } = trackOf(benchmark, track) ?? benchmark.tracks[0] ?? { metrics: ["score"], grader: "" };
    const judged = benchmark.metrics.find(
      (metric) => metrics.includes(metric.id) && (metric.grader ?? grader) === "judge",
    );
    return judged?.id ?? metrics[0] ?? "score";
  }

  private claimOf(stated: Stated): Claim {
    const { rule, ability, value, n } = stated;
    const order = this.sheets[0]?.cast.guide.benchmark?.tracks.map(({ id }) => id) ?? [];
    const groups = this.groupsOf(stated).sort((a, b) => order.indexOf(a.track) - order.indexOf(b.track));
    const [track = rule?.track ?? order[0] ?? "main", ...others] = new Set(groups.map((sums) => sums.track));
    const own = groups.filter((sums) => sums.track === track);
    const sum = (some: Sums[], of: keyof Omit<Sums, "means">): number => total(some.map((sums) => sums[of]));
    const isNear = (mean: number): boolean => Math.abs(mean - value) <= toleranceOf(value);
    // An overall figure may or may not count the other tracks. Its number of rows tells, or else its value.
    const pools = others.length > 0 && (n ? n > sum(own, "rows") : isNear(sum(groups, "sum") / sum(groups, "judged")));
    const counted = pools ? groups : own;
    const claim = {
      track,
      metric: rule?.metric ?? this.metricOn(track),
      value,
      n,
      ability: ability === track ? undefined : ability,
      slice: rule?.slice,
      pooledWith: pools ? others : undefined,
    };
    if (rule) return { ...claim, unchecked: rule.unchecked };

    const judged = sum(counted, "judged");
    // Some files count the tasks of the whole dataset, and average those that they judged.
    if (isNear(sum(counted, "sum") / judged)) return { ...claim, n: undefined };
    const fields = this.sheets
      .flatMap(({ cast }) => cast.fields)
      .filter(({ count, sum }) => count >= judged && sum > 0);
    const otherRules: [number, string][] = [
      [
        sum(counted, "passed") / judged,
        "It is the share of tasks with a verdict of 0.5 or more, and not the verdicts' mean.",
      ],
      [sum(counted, "sum") / (judged - sum(counted, "errored")), "It leaves out the tasks that errored."],
      [
        total(counted.map((sums) => sums.sum / sums.judged)) / counted.length,
        "It is a mean of categories, and not of tasks.",
      ],
      ...fields.map(({ name, sum, count }): [number, string] => [
        sum / count,
        `It is the mean of the field "${name}".`,
      ]),
    ];
    const unchecked = otherRules.find(([mean]) => isNear(mean))?.[1];
    if (unchecked) return { ...claim, unchecked };
    if (judged === 0) return { ...claim, unchecked: "The rows have no verdicts to sum." };
    if (stated.isVague) return { ...claim, unchecked: "Its name does not say what it is a mean of." };
    return n || !ability ? claim : { ...claim, unchecked: "It does not say how many tasks it covers." };
  }
}
