import { z } from "zod";
import { type BundleRecord, type Claim, isObject, type Place, parseAt } from "@/lib/core/bundle";
import { mean, total } from "@/lib/core/stats";
import { readJson, type UploadFile } from "@/lib/local/files";
import { valueAt } from "../answer-fields";
import { TOTALS, type Total } from "./formats";
import type { LocomoRow, LocomoSheet } from "./rows";
import { abilityOf, trackOf } from "./task";

/** A run's rows, by the track on which each was placed. */
export type RowsByTrack = Record<"qa" | "adversarial", LocomoRow[]>;

type Stated = { category?: number; value: number; n: number; place: Place };
type ClaimRecord = BundleRecord & { kind: "claim" };

const inCategory = (category: number): Pick<Claim, "track" | "ability"> => ({
  track: trackOf(category),
  ability: category === 5 ? undefined : abilityOf(category),
});

/** An overall figure may or may not count category 5. Its number of rows tells. */
function overall(n: number, { qa, adversarial }: RowsByTrack): Pick<Claim, "track" | "pooledWith"> {
  if (qa.length === 0) return { track: "adversarial" };
  return n > qa.length && adversarial.length ? { track: "qa", pooledWith: ["adversarial"] } : { track: "qa" };
}

function statedIn({ document, file }: LocomoSheet, rule: Total): Stated[] {
  const groups = rule.each ? valueAt(document, rule.each) : { "": document };
  return Object.entries(isObject(groups) ? groups : {}).flatMap(([name, group]) => {
    const [figure, n] = [valueAt(group, rule.value), valueAt(group, rule.n)];
    const category = Number(name.match(/^\D*([1-5])(?!\d)/)?.[1]) || undefined;
    if (typeof figure !== "number" || typeof n !== "number" || n < 1 || (rule.each && !category)) return [];
    // Forks write the same field as a percentage.
    const divisor = rule.over === "n" ? n : (rule.over ?? (figure > 1 ? 100 : 1));
    return { category, value: figure / divisor, n, place: { file: file.path } };
  });
}

/** The totals that the files state. Where a run is in several files, their totals are pooled row by row. */
export function statedTotals(sheets: LocomoSheet[], rows: RowsByTrack): ClaimRecord[] {
  const claims = new Map<string, ClaimRecord>();
  for (const rule of TOTALS) {
    const stated = sheets.flatMap((sheet) => statedIn(sheet, rule));
    for (const category of new Set(stated.map((figure) => figure.category))) {
      const parts = stated.filter((figure) => figure.category === category);
      const n = total(parts.map((part) => part.n));
      // Twelve digits shed the noise of the division, and so keep the tolerance that the file's own digits give.
      const value = Number((total(parts.map((part) => part.value * part.n)) / n).toPrecision(12));
      const scope = category ? inCategory(category) : overall(n, rows);
      const claim = { ...scope, metric: rule.metric, value, n, unchecked: rule.unchecked };
      claims.set(JSON.stringify(claim), { kind: "claim", claim, place: parts[0]?.place ?? { file: null } });
    }
  }
  return [...claims.values()];
}

const ROW_SCORES = [
  { metric: "rounded-f1", of: (row: LocomoRow): unknown => row.measures?.f1 },
  {
    metric: "mem0-f1",
    of: (row: LocomoRow): unknown => row.metadata?.f1_score,
    unchecked: "It is the mean of the rows' own f1_score, whose rule differs between forks of mem0's harness.",
  },
];

/** The means of the scores that the harness wrote on each row, which are what its authors quote. */
export function rowTotals(rows: RowsByTrack, stated: ClaimRecord[]): ClaimRecord[] {
  return ROW_SCORES.filter(({ metric }) => !stated.some(({ claim }) => claim.metric === metric)).flatMap(
    ({ of, ...rule }) =>
      Object.entries(rows).flatMap(([track, placed]): ClaimRecord[] => {
        const scores = placed.map(of).filter((score) => typeof score === "number");
        const value = mean(scores);
        const place = { file: placed[0]?.place.file ?? null };
        return value === null ? [] : [{ kind: "claim", claim: { ...rule, track, value, n: scores.length }, place }];
      }),
  );
}

const ByCategory = z.record(z.string(), z.number());
const Stats = z.object({ category_counts: ByCategory, cum_accuracy_by_category: ByCategory });

export const isStats = (file: UploadFile): boolean => file.has("category_counts", "cum_accuracy_by_category");

/** The official harness's stats file holds sums by category, and not means, under each model's name. */
export async function officialTotals(file: UploadFile, model: string): Promise<ClaimRecord[]> {
  const document = await readJson(file);
  if (!isObject(document) || !Object.hasOwn(document, model)) return [];
  const place = { file: file.path };
  const { category_counts: counts, cum_accuracy_by_category: sums } = parseAt(Stats, document[model], place);
  return Object.entries(sums).flatMap(([category, sum]): ClaimRecord[] => {
    const n = counts[category];
    const claim = n && { ...inCategory(Number(category)), metric: "rounded-f1", value: sum / n, n };
    return claim && abilityOf(Number(category)) ? [{ kind: "claim", claim, place }] : [];
  });
}
