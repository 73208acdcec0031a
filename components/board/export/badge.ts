import { makeBadge } from "badge-maker";
import { formatWithUnit } from "@/components/ui/format";
import type { Row } from "@/lib/core/boards";
import type { SiteBoard } from "@/lib/site/queries/board";
import { formatRank } from "../columns";

/** A run's figure with all that must go with it: its trust, its rank or the lack of one, and any caveat. */
export function badge({ benchmark, track, metric, ability, falseAbstentions }: SiteBoard, row: Row): string {
  const { entry, figure, place, unranked } = row;
  const declined = falseAbstentions?.get(entry.scoring);
  const message = [
    entry.synthetic && "synthetic",
    figure && `${formatWithUnit(figure.value, metric)} ${entry.report.metrics[metric.id]?.trust}`,
    place ? `rank ${formatRank(place.rank)} of ${place.of}` : `unranked (${unranked?.code})`,
    place?.lengthsDiffer && "answer lengths differ",
    declined !== undefined && `${formatWithUnit(declined, { unit: "percent" })} false abstentions`,
  ];
  return makeBadge({
    label: [benchmark.name, track.name, ability, metric.name].filter(Boolean).join(" · "),
    message: message.filter(Boolean).join(" · "),
    color: place && !entry.synthetic ? "#3d4fd1" : "#6b7280",
  });
}
