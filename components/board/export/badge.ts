import { makeBadge } from "badge-maker";
import { formatWithUnit } from "@/components/ui/format";
import type { Row } from "@/lib/core/boards";
import type { SiteBoard } from "@/lib/site/queries/board";
import { formatRank } from "../columns";

/** A run's figure with all that must go with it: its trust, its rank or the lack of one, and any caveat. */
export function badge({ benchmark, track, metric, ability, falseAbstentions }: SiteBoard, row: Row): string {
  const { contender, figure, ranking, unranked } = row;
  const declined = falseAbstentions?.get(contender.scoring);
  const message = [
    contender.synthetic && "synthetic",
    figure && `${formatWithUnit(figure.value, metric)} ${contender.report.metrics[metric.id]?.trust}`,
    ranking ? `rank ${formatRank(ranking.rank)} of ${ranking.of}` : `unranked (${unranked?.code})`,
    ranking?.lengthsDiffer && "answer lengths differ",
    declined !== undefined && `${formatWithUnit(declined, { unit: "percent" })} false abstentions`,
  ];
  return makeBadge({
    label: [benchmark.name, track.name, ability, metric.name].filter(Boolean).join(" · "),
    message: message.filter(Boolean).join(" · "),
    color: ranking && !contender.synthetic ? "#3d4fd1" : "#6b7280",
  });
}
