import { makeBadge } from "badge-maker";
import { formatDate, formatWithUnit } from "@/components/ui/format";
import { abilityName } from "@/lib/core/benchmarks";
import { isPartial, type Row } from "@/lib/core/boards";
import type { SiteBoard } from "@/lib/site/queries/board";
import { formatRank } from "../columns";
import { coverageOf } from "../row-text";

/** A run's figure with all that must go with it: its trust, its rank or the lack of one, and any caveat. */
export function badge({ benchmark, track, ability, falseAbstentions, snapshot }: SiteBoard, row: Row): string {
  const { contender, metric, figure, ranking, unranked } = row;
  const declined = falseAbstentions?.get(contender.scoring);
  const message = [
    contender.synthetic && "synthetic",
    figure && `${formatWithUnit(figure.value, metric)} ${contender.report.metrics[metric.id]?.trust}`,
    figure && isPartial(contender, metric.id) && `tasks: ${coverageOf(row, ability)}`,
    ranking ? `rank ${formatRank(ranking.rank)} of ${ranking.of}` : `unranked (${unranked?.code})`,
    ranking?.lengthsDiffer && "answer lengths differ",
    declined !== undefined && `${formatWithUnit(declined, { unit: "percent" })} false abstentions`,
    snapshot && `on ${formatDate(snapshot.takenAt)}`,
  ];
  return makeBadge({
    label: [benchmark.name, track.name, ability && abilityName(benchmark, ability), metric.name]
      .filter(Boolean)
      .join(" · "),
    message: message.filter(Boolean).join(" · "),
    color: ranking && !contender.synthetic ? "#3d4fd1" : "#6b7280",
  });
}
