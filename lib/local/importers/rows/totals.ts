import { trackOf, unlisted } from "@/lib/core/benchmarks";
import type { Total } from "@/lib/core/benchmarks/mapping";
import type { BundleRecord, Claim, Place, Result } from "@/lib/core/bundle";
import { toleranceOf } from "@/lib/core/scoring/claims";
import { total } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Guide } from "./guide";
import type { Run } from "./run";
import { ownFields } from "./sheets";
import { type Stated, statedIn } from "./stated";
import type { Field } from "./survey";

/** The rows of one track and ability. */
type Group = { track: string; ability?: string } & Record<Count, number>;
type Count = "rows" | "judged" | "sum" | "passed" | "errored";

const sumOf = (groups: Group[], count: Count): number => total(groups.map((group) => group[count]));
const meanOf = (groups: Group[]): number => sumOf(groups, "sum") / sumOf(groups, "judged");
const agree = (stated: number, mean: number): boolean => Math.abs(mean - stated) <= toleranceOf(stated);
const UNCOUNTED = "It does not say how many tasks it covers.";

/** Counts a run's rows as they go by, so that each stated total can be checked under the rule that it follows. */
export class Totals {
  private fields: Field[] | undefined;
  private readonly groups = new Map<string, Group>();
  /** The totals that the mapping takes as a field's mean, with that field's values on each track. */
  private readonly means: { rule: Total; name: string; values: Map<string, number[]> }[];
  private readonly guide: Guide;

  constructor(private readonly run: Run) {
    this.guide = run.lead.cast.guide;
    this.means = (this.guide.mapping.totals ?? []).flatMap((rule) => {
      const [field] = run.casts.flatMap((cast) => (rule.meanOf && cast.find(rule.meanOf)) || []);
      return field ? { rule, name: field.name, values: new Map() } : [];
    });
  }

  see(result: Result): void {
    const { key, declared, benchmark } = this.guide;
    const [task] = key?.find(result.task, result.track) ?? [];
    const track = result.track ?? declared.track ?? task?.track ?? benchmark?.tracks[0]?.id ?? "main";
    const ability = task?.ability ?? result.ability;
    const name = `${track} ${ability}`;
    const group = this.groups.get(name) ?? { track, ability, rows: 0, judged: 0, sum: 0, passed: 0, errored: 0 };
    this.groups.set(name, group);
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

  /** Whether an overall figure is the mean of the verdicts, on all tracks or on the first. With none, its count must do. */
  bearsOut({ rule, value, n }: Stated): boolean {
    const all = this.groupsOf({});
    if (sumOf(all, "judged") === 0) return n === sumOf(all, "rows");
    // Rows that are not yet placed show another track only by their ability.
    const first = all.filter(({ ability }) => !this.guide.benchmark?.tracks.some(({ id }) => id === ability));
    return !rule && [all, first].some((groups) => agree(value, meanOf(groups)));
  }

  /** A table's last row of totals. Under "Total" or "Sum", a whole number counts the right answers. */
  private ofRow({ label, value, place }: { label: string; value: number; place: Place }): Stated {
    const [n, sum] = [sumOf(this.groupsOf({}), "judged"), sumOf(this.groupsOf({}), "sum")];
    const isCount = value === sum || (Number.isInteger(value) && value > 1 && value <= n && /total|sum/i.test(label));
    return { value: isCount ? value / (n || 1) : value > 1 ? value / 100 : value, place };
  }

  /** What the run's headers, rows of totals and rows' own scores state. */
  private stated(): Stated[] {
    const { lead, sheets, filesWithRows, summaries } = this.run;
    const stated = [...filesWithRows, ...summaries].flatMap((file) => statedIn(lead.source.headerOf([file]), lead));
    for (const { totalRow, hasRivals } of sheets) if (totalRow && !hasRivals) stated.push(this.ofRow(totalRow));
    const place = { file: lead.files[0]?.path ?? null };
    const unstated = this.means.filter(({ rule }) => !stated.some((figure) => figure.rule?.metric === rule.metric));
    for (const { rule, values } of unstated)
      for (const [track, scores] of values)
        stated.push({ rule: { ...rule, track }, value: total(scores) / scores.length, n: scores.length, place });
    return stated;
  }

  async claims(): Promise<BundleRecord[]> {
    const claims = new Map<string, BundleRecord>();
    const alike = groupBy(this.groups.size ? this.stated() : [], ({ rule, ability }) =>
      JSON.stringify([rule, ability]),
    );
    for (const figure of [...alike.values()].flatMap((parts) => this.pooled(parts))) {
      // Twelve digits shed the noise of a division, and so keep the tolerance that the file's own digits give.
      const claim = { ...(await this.claimOf(figure)), value: Number(figure.value.toPrecision(12)) };
      claims.set(JSON.stringify(claim), { kind: "claim", claim, place: figure.place });
    }
    return [...claims.values()];
  }

  /** Where each of a run's files sums up its own rows, their totals are pooled row by row. */
  private pooled(parts: Stated[]): Stated[] {
    const firsts = [...groupBy(parts, ({ place }) => place.file).values()].flatMap(([first]) => first ?? []);
    const n = total(firsts.map((part) => part.n ?? Number.NaN));
    const [first] = firsts;
    if (!first || firsts.length === 1) return parts;
    const value = total(firsts.map((part) => part.value * (part.n ?? 0))) / n;
    // No one file states the pooled figure, so none is blamed for it.
    if (n <= sumOf(this.groupsOf(first), "rows")) return [{ ...first, n, value, place: { file: null } }];
    return parts.map((part) => (part.n ? part : { ...part, excuse: UNCOUNTED }));
  }

  private groupsOf({ ability, rule }: Partial<Stated>): Group[] {
    return [...this.groups.values()].filter(
      (group) => (!ability || group.ability === ability) && (rule?.track ?? group.track) === group.track,
    );
  }

  private metricOn(track: string): string {
    const benchmark = this.guide.benchmark ?? unlisted;
    const { metrics, grader } = trackOf(benchmark, track) ?? benchmark.tracks[0] ?? { metrics: ["score"], grader: "" };
    const judged = benchmark.metrics.find((one) => metrics.includes(one.id) && (one.grader ?? grader) === "judge");
    return judged?.id ?? metrics[0] ?? "score";
  }

  private async claimOf(stated: Stated): Promise<Claim> {
    const { rule, ability, value, n, excuse } = stated;
    const order = this.guide.benchmark?.tracks.map(({ id }) => id) ?? [];
    const groups = this.groupsOf(stated).sort((a, b) => order.indexOf(a.track) - order.indexOf(b.track));
    const [track = rule?.track ?? order[0] ?? "main", ...others] = new Set(groups.map((sums) => sums.track));
    const own = groups.filter((sums) => sums.track === track);
    // An overall figure may or may not count the other tracks. Its number of rows tells, or else its value.
    const more = rule ? others.length : sumOf(groups, "judged") - sumOf(own, "judged");
    const pools = more > 0 && (n ? n > sumOf(own, "rows") : agree(value, meanOf(groups)));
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
    if (rule) return { ...claim, unchecked: rule.unchecked ?? excuse };
    // Some files count the tasks of the whole dataset, and average those that they judged.
    if (agree(value, meanOf(counted))) return { ...claim, n: undefined };

    const judged = sumOf(counted, "judged");
    // This reads a file of several systems again, so it waits until a total differs from the verdicts' mean.
    this.fields ??= (await Promise.all(this.run.sheets.map(ownFields))).flat();
    const scores = this.fields.filter(({ count, sum }) => count >= judged && sum > 0);
    const otherRules = {
      "the share of tasks with a verdict of 0.5 or more, and not the verdicts' mean": sumOf(counted, "passed") / judged,
      "a mean that leaves out the tasks that errored": sumOf(counted, "sum") / (judged - sumOf(counted, "errored")),
      "a mean of categories, and not of tasks": total(counted.map((group) => meanOf([group]))) / counted.length,
      ...Object.fromEntries(scores.map(({ name, sum, count }) => [`the mean of the field "${name}"`, sum / count])),
    };
    const [followed] = Object.entries(otherRules).find(([, mean]) => agree(value, mean)) ?? [];
    if (followed) return { ...claim, unchecked: `It is ${followed}.` };
    if (judged === 0) return { ...claim, unchecked: "The rows have no verdicts to sum." };
    return { ...claim, unchecked: excuse ?? (ability && !n ? UNCOUNTED : undefined) };
  }
}
