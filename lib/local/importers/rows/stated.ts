import type { Benchmark } from "@/lib/core/benchmarks";
import type { Total } from "@/lib/core/benchmarks/mapping";
import type { Place } from "@/lib/core/bundle";
import type { Fields } from "@/lib/local/files";
import { aboutValue, type Leaf } from "./header";
import { plainName, TOTALS } from "./names";
import type { Sheet } from "./sheets";

/** A total as a file states it. One with no `rule` is a mean of the verdicts. `excuse` says why it may honestly differ. */
export type Stated = { rule?: Total; ability?: string; value: number; n?: number; excuse?: string; place: Place };

/** A number, also where it is written as text such as "91.5%". */
function figureOf(value: unknown): number | undefined {
  const figure = typeof value === "string" && /^\d+(\.\d+)? ?%?$/.test(value) ? Number.parseFloat(value) : value;
  return typeof figure === "number" && Number.isFinite(figure) ? figure : undefined;
}

const figureIn = (object: Fields, name: RegExp): number | undefined =>
  Object.entries(object).flatMap(([key, value]) => (name.test(plainName(key)) ? (figureOf(value) ?? []) : []))[0];

/** The ability that a part of a path names: by the mapping's number if it has one, since harnesses' names differ. */
function abilityIn(key: string, holder: Fields, benchmark: Benchmark | undefined): string | undefined {
  const words = benchmark?.mapping?.values?.ability;
  if (!words) return benchmark?.abilities.find(({ id }) => plainName(id) === plainName(key))?.id;
  const spellings = [holder.category_id, key.match(/^\D*(\d)(?!\d)/)?.[1], key];
  const word = spellings.find((one) => Object.hasOwn(words, String(one)));
  return word === undefined ? undefined : String(words[String(word)]);
}

/** The totals in a header that are about this sheet. One under a name that could mean anything else is left alone. */
export function statedIn(header: Leaf[], { label, cast, hasRivals }: Sheet): Stated[] {
  const { benchmark, mapping } = cast.guide;
  // Where each file is one track's, so are its totals.
  const named = aboutValue(header, mapping.about?.track ?? []);
  const track = mapping.set?.track && named && String(mapping.values?.track?.[named] ?? named);
  const rules = (mapping.totals ?? []).flatMap((rule) =>
    rule.at ? { rule: track ? { track, ...rule } : rule, at: new RegExp(`(^|\\.)(${rule.at})$`) } : [],
  );
  return header.flatMap(({ file, path, value: written, holder, parent }): Stated[] => {
    const value = figureOf(written);
    if (value === undefined || (hasRivals && !path.includes(label ?? ""))) return [];
    const keys = path.filter((key) => key !== label);
    const scope = keys.findLastIndex(
      (key, at) => !/^top|f1/i.test(key) && abilityIn(key, at === keys.length - 2 ? holder : {}, benchmark),
    );
    const ability = scope < 0 ? undefined : abilityIn(keys[scope] ?? "", holder, benchmark);
    const rest = keys.filter((_, at) => at !== scope);
    const dotted = rest.join(".");
    const { rule, at } = rules.find((known) => known.at.test(dotted)) ?? {};
    const lead = at ? dotted.replace(at, "").split(".").filter(Boolean) : rest.slice(0, -1);
    if (!lead.every((key) => TOTALS.neutral.test(plainName(key)))) return [];

    // Figures by category may stand in one object, and their counts in another beside it.
    const isCountOfSame = (other: Leaf): boolean =>
      other.parent === parent && other.path.at(-1) === path.at(-1) && TOTALS.n.test(plainName(other.path.at(-2) ?? ""));
    const holders = ability || rule?.slice ? [holder] : [holder, parent, header[0]?.holder ?? {}];
    const n =
      scope === keys.length - 1
        ? Number(header.find(isCountOfSame)?.value) || undefined
        : holders.flatMap((object) => figureIn(object, TOTALS.n) ?? [])[0];
    const name = plainName(rest.at(-1) ?? "").replace(/(by|per)(category|type)$/, "");
    const isMean = TOTALS.mean.test(name) || (name === "mean" && /accura/.test(rest.join()));
    // Beside a mean, a count of right answers may be rounded, or be a count of majorities.
    const isSum = rule ? rule.unit === "sum" : TOTALS.count.test(name) && figureIn(holder, TOTALS.mean) === undefined;
    if (n === 0 || (isSum && !n) || (!rule && !isMean && !isSum)) return [];
    const isPercent =
      rule?.unit === "percent" || /percent|pct/.test(name) || String(written).endsWith("%") || value > 1;
    const mean = isSum ? value / (n ?? 1) : isPercent ? value / 100 : value;
    const excuse = !rule && TOTALS.vague.test(name) ? "Its name does not say what it is a mean of." : undefined;
    return [{ rule, ability, value: mean, n, excuse, place: { file } }];
  });
}
