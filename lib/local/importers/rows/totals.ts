import { trackOf, unlisted } from "@/lib/core/benchmarks";
import type { Total } from "@/lib/core/benchmarks/mapping";
import type { BundleRecord, Claim, Place, Result } from "@/lib/core/bundle";
import { toleranceOf } from "@/lib/core/scoring/claims";
import { total } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Guide } from "./guide";
import type { Sheet } from "./sheets";
import type { Stated } from "./stated";

type Sums = { rows: number; judged: number; sum: number; passed: number; errored: number };
type Group = Sums & { track: string; ability?: string };

/** Counts a run's rows as they go by, so that each stated total can be checked under the rule that it follows. */
export class Totals {
  private readonly groups: Group[] = [];
  private readonly byTrack = new Map<string, Map<string | undefined, Group>>();
  /** The totals that the mapping takes as a field's mean, with that field's values on each track. */
  private readonly means: { rule: Total; name: string; values: Map<string, number[]> }[];
  private readonly guide: Guide;

  constructor(private readonly sheets: [Sheet, ...Sheet[]]) {
    this.guide = sheets[0].cast.guide;
    this.means = (this.guide.mapping.totals ?? []).flatMap((rule) => {
      const [field] = sheets.flatMap(({ cast }) => (rule.meanOf && cast.find(rule.meanOf)) || []);
      return field ? { rule, name: field.name, values: new Map() } : [];
    });
  }

  see(result: Result): void {
    const { key, declared, benchmark } = this.guide;
    const [task] = key?.find(result.task, result.track) ?? [];
    const track = result.track ?? declared.track ?? task?.track ?? benchmark?.tracks[0]?.id ?? "main";
    const group = this.groupOf(track, task?.ability ?? result.ability);
    const verdict = result.verdict ?? result.reward;
    group.rows++;
    if (result.error) group.errored++;
    if (typeof verdict === "number" || typeof verdict === "boolean" || result.error) {
      group.judged++;
      group.sum += Number(verdict ?? 0);
      group.passed += Number(Number(verdict) >= 0.5);
    }
    for (const { name, values } of this.means) {
      const value = result.metadata?.[name];
      if (typeof value === "number") values.get(track)?.push(value) ?? values.set(track, [value]);
    }
  }

  private groupOf(track: string, ability: string | undefined): Group {
    const known = this.byTrack.get(track)?.get(ability);
    if (known) return known;
    const group = { track, ability, rows: 0, judged: 0, sum: 0, passed: 0, errored: 0 };
    this.byTrack.set(track, (this.byTrack.get(track) ?? new Map()).set(ability, group));
    this.groups.push(group);
    return group;
  }

  /** A table's last row of totals. Under "Total" or "Sum", a whole number counts the right answers. */
  ofRow({ label, value, place }: { label: string; value: number; place: Place }): Stated {
    const [n, sum] = (["judged", "sum"] as const).map((of) => total(this.groups.map((sums) => sums[of])));
    const isCount =
      value === sum || (Number.isInteger(value) && value > 1 && value <= (n ?? 0) && /total|sum/i.test(label));
    return { value: isCount ? value / (n || 1) : value > 1 ? value / 100 : value, place };
  }

  claims(stated: Stated[]): BundleRecord[] {
    const claims = new Map<string, BundleRecord>();
    const add = (claim: Claim, place: Place): void => {
      // Twelve digits shed the noise of a division, and so keep the tolerance that the file's own digits give.
      claim.value = Number(claim.value.toPrecision(12));
      claims.set(JSON.stringify(claim), { kind: "claim", claim, place });
    };
    for (const parts of groupBy(stated, ({ rule, ability }) => JSON.stringify([rule, ability])).values())
      for (const figure of this.pooled(parts)) add(this.claimOf(figure), figure.place);
    for (const { rule, values } of this.means) {
      const { metric, unchecked } = rule;
      for (const [track, scores] of stated.some((figure) => figure.rule?.metric === metric) ? [] : values) {
        const claim = { track, metric, value: total(scores) / scores.length, n: scores.length, unchecked };
        add(claim, { file: this.sheets[0].files[0]?.path ?? null });
      }
    }
    return this.groups.length ? [...claims.values()] : [];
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

  private groupsOf({ ability, rule }: Stated): Group[] {
    return this.groups.filter(
      (sums) => (!ability || sums.ability === ability) && (rule?.track ?? sums.track) === sums.track,
    );
  }

  private metricOn(track = ""): string {
    const benchmark = this.guide.benchmark ?? unlisted;
    const { metrics, grader } = trackOf(benchmark, track) ?? benchmark.tracks[0] ?? { metrics: ["score"], grader: "" };
    const judged = benchmark.metrics.find(
      (metric) => metrics.includes(metric.id) && (metric.grader ?? grader) === "judge",
    );
    return judged?.id ?? metrics[0] ?? "score";
  }

  private claimOf(stated: Stated): Claim {
    const { rule, ability, value, n } = stated;
    const order = this.guide.benchmark?.tracks.map(({ id }) => id) ?? [];
    const groups = this.groupsOf(stated).sort((a, b) => order.indexOf(a.track) - order.indexOf(b.track));
    const [track = rule?.track ?? order[0] ?? "main", ...others] = new Set(groups.map((sums) => sums.track));
    const own = groups.filter((sums) => sums.track === track);
    const sum = (some: Sums[], of: keyof Sums): number => total(some.map((sums) => sums[of]));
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
