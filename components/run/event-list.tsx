import type { ReactNode } from "react";
import { formatDate } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import type { EventView } from "@/lib/site/queries/history";

export function Moment({ at }: { at: Date }): ReactNode {
  return (
    <time dateTime={at.toISOString()} className="whitespace-nowrap text-muted tabular-nums">
      {formatDate(at)}, {at.toISOString().slice(11, 16)} UTC
    </time>
  );
}

/** `ofOneRun` leaves out the benchmark and the link, which would be the same on every line. */
export function EventList({
  events,
  ofOneRun = false,
}: {
  events: readonly EventView[];
  ofOneRun?: boolean;
}): ReactNode {
  return (
    <ol className="card divide-y">
      {events.map(({ id, at, actor, summary, benchmark, run }) => (
        <li key={id} className="flex flex-wrap gap-x-4 gap-y-0.5 px-4 py-2.5">
          <span className="w-44 shrink-0">
            <Moment at={at} />
          </span>
          <p className="min-w-0 flex-1 basis-64 wrap-anywhere">
            <span className="font-medium">{actor}</span> {summary}
          </p>
          {!ofOneRun && (
            <p className="flex gap-3 text-muted">
              {run && (
                <Link href={paths.run(run)} className="link">
                  Open the run
                </Link>
              )}
              <span className="max-sm:hidden">{benchmark}</span>
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}
