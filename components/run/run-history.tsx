import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths, withQuery } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import type { Viewer } from "@/lib/site/auth/access";
import { attemptsBy, publicHistory } from "@/lib/site/queries/history";
import { findRun, type RunView } from "@/lib/site/queries/run";
import { EventList } from "./event-list";
import { runName } from "./run-header";

/** How often the run's owner has tried its hidden key, and what has happened to the run since it was published. */
export async function RunHistory({ viewer, run }: { viewer: Viewer; run: RunView }): Promise<ReactNode> {
  const benchmark = run.scoring?.report.benchmark;
  const [{ rows, total }, attempts, successor] = await Promise.all([
    publicHistory(viewer, { run: run.id, page: 1 }),
    attemptsBy(run),
    run.supersededById ? findRun(viewer, run.supersededById) : null,
  ]);
  if (total === 0 && attempts === 0) return null;
  const more = (
    <Link href={withQuery("/history", total > rows.length ? { run: run.id } : { benchmark })} className="link">
      All changes
    </Link>
  );
  return (
    <Section title="History" actions={more}>
      {attempts > 0 && (
        <p className="text-muted wrap-anywhere">
          {run.owner} has made <span className="font-medium text-ink">{countOf(attempts, "attempt")}</span> at{" "}
          {run.scoring?.benchmark.name}, counting private, withdrawn and deleted runs.
        </p>
      )}
      {successor && (
        <p className="wrap-anywhere">
          Superseded by{" "}
          <Link href={paths.run(successor.id)} className="link">
            {runName(successor)}
          </Link>
          .
        </p>
      )}
      {total > 0 && <EventList events={rows} ofOneRun />}
    </Section>
  );
}
