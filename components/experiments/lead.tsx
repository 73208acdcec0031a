import type { ReactNode } from "react";
import { countOf, formatWithUnit } from "@/components/ui/format";
import { isAhead, type Setting } from "@/lib/core/experiments";
import { SEED } from "@/lib/core/parameters";
import { total } from "@/lib/core/stats";

const MOST_NAMED = 2;

function verdictOf(best: Setting, others: readonly Setting[]): string {
  const tied = others.filter((other) => !isAhead(best, other));
  const isPooled = best.rows.length > 1;
  if (tied.length === 0) return `Paired tests put it ahead of every other${isPooled ? ", under every seed" : ""}.`;
  const names = tied.length > MOST_NAMED ? countOf(tied.length, "other") : tied.map(({ name }) => name).join(" or ");
  return `Paired tests do not ${isPooled ? "put all its runs ahead of those of" : "tell it from"} ${names}.`;
}

/** Which of one cohort's settings is the best, and whether that is more than chance. They come best first. */
export function ExperimentLead({ settings }: { settings: readonly Setting[] }): ReactNode {
  const [best, ...others] = settings.filter(({ rank }) => rank);
  if (!best || others.length === 0) return null;
  const { metric } = best.cohort;
  const value = total(best.rows.map(({ figure }) => figure?.value ?? 0)) / best.rows.length;
  return (
    <p className="max-w-5xl wrap-anywhere">
      <strong className="font-semibold">{best.name}</strong> is the best of {others.length + 1}{" "}
      {SEED in best.factors ? "runs" : "settings"}, with {formatWithUnit(value, metric)} by {metric.name}.{" "}
      {verdictOf(best, others)}
    </p>
  );
}
