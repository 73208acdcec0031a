import { nameAlone } from "@/lib/core/parameters";
import { hasPublicHistory } from "@/lib/site/publication";
import type { RunView } from "@/lib/site/queries/run";
import { headlinesOf } from "@/lib/site/queries/run-list";
import type { EventKind, NewEvent } from "@/lib/site/store/events";

const MOST_TRACKS = 3;

/**
 * A run's name for the history, with its figures. Those under a hidden key are left out, since history is never erased.
 */
export function nameInHistory({ scoring, filename }: RunView): string {
  const headlines = scoring && !scoring.hiddenKey ? headlinesOf(scoring.benchmark, scoring.report) : [];
  const figures = headlines
    .slice(0, MOST_TRACKS)
    .map(
      ({ track, metric, value }) =>
        `${track} ${metric.unit === "percent" ? `${(value * 100).toFixed(1)}%` : value.toFixed(2)}`,
    );
  const facts = [...figures, ...(scoring?.report.synthetic ? ["synthetic"] : [])];
  return `“${scoring ? nameAlone(scoring.report) : filename}”${facts.length ? ` (${facts.join(", ")})` : ""}`;
}

export function eventOn(run: RunView, kind: EventKind, summary: string, isPublic = hasPublicHistory(run)): NewEvent {
  return { kind, summary, isPublic, benchmark: run.scoring?.report.benchmark };
}
