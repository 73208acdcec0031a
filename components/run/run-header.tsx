import type { ReactNode } from "react";
import { SaveReport } from "@/components/saved-report/downloads";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { formatDate } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { SyntheticMark } from "@/components/ui/marks";
import { PageHeader } from "@/components/ui/page-header";
import { paths } from "@/components/ui/paths";
import { Tabs } from "@/components/ui/tabs";
import { Term } from "@/components/ui/term";
import { nameAlone, type Parameters } from "@/lib/core/parameters";
import { pinnedBy } from "@/lib/site/http/run-page";
import type { RunView } from "@/lib/site/queries/run";
import { VisibilityMark } from "./visibility-mark";

const PAGES = {
  report: "Report",
  failures: "Failures",
  tasks: "Tasks",
  episodes: "Episodes",
  entropy: "Entropy",
  judge: "Judge",
} as const;
type RunPage = keyof typeof PAGES;

const MOST_PARAMETERS = 4;

/** The header shows only a few short parameters. Where that is not all of them, the report lists them. */
export const fitInHeader = (parameters: Parameters): boolean =>
  Object.keys(parameters).length <= MOST_PARAMETERS &&
  Object.entries(parameters).every(([name, value]) => name.length + value.length < 30);

export const runName = (run: RunView): string =>
  run.scoring ? nameAlone(run.scoring.report) : (run.declared.system ?? run.filename);

export function RunHeader({ run, page }: { run: RunView; page: RunPage }): ReactNode {
  const { scoring } = run;
  const report = scoring?.report;
  const parameters = Object.entries(report?.parameters ?? {});
  const pinned = pinnedBy(scoring);
  const [first] = report?.tracks ?? [];
  const board =
    report?.benchmark && first
      ? [{ href: paths.board(report.benchmark, first.track), label: scoring?.benchmark.name ?? "" }]
      : [];
  const isJudged = page === "judge" || report?.tracks.some(({ metrics }) => "server-judge" in metrics);
  const isProbed = page === "entropy" || report?.hasEntropy !== false;
  const tabs = Object.entries(PAGES)
    .filter(([id]) => (id !== "judge" || isJudged) && (id !== "entropy" || isProbed))
    .map(([id, label]) => ({
      href: id === "report" ? paths.run(run.id, pinned) : paths.runPage(run.id, id, pinned),
      label,
      current: id === page,
    }));
  return (
    <div className="space-y-4">
      <PageHeader
        trail={[{ href: "/runs", label: "Runs" }, ...board]}
        title={report?.system ?? runName(run)}
        actions={
          <>
            {scoring && (
              <Link href={paths.experiments({ system: run.id })} className="button">
                All runs of this system
              </Link>
            )}
            {scoring?.canSeeTasks && (
              <>
                <Link href={paths.compare([run.id])} className="button">
                  Compare
                </Link>
                <a href={`/api/v1${paths.runPage(run.id, "bundle", pinned)}`} className="button">
                  Download
                </a>
              </>
            )}
            {scoring && page !== "tasks" && <SaveReport runs={[run.id]} query={pinned} />}
            {run.canManage && (
              <Link href={paths.runPage(run.id, "settings")} className="button">
                Settings
              </Link>
            )}
          </>
        }
      >
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <VisibilityMark run={run} />
          {report?.synthetic && <SyntheticMark />}
          {report?.baseline && (
            <Badge>
              <Term name="baseline">{report.baseline} baseline</Term>
            </Badge>
          )}
          {report?.reasoner && (
            <span className="wrap-anywhere">
              <Term name="reasoner">Reasoner</Term>: <span className="text-ink">{report.reasoner}</span>
            </span>
          )}
          {parameters.slice(0, MOST_PARAMETERS).map(([name, value]) => (
            <span key={name} className="max-w-64 truncate">
              {name}: <span className="text-ink">{value}</span>
            </span>
          ))}
          <span className="wrap-anywhere">
            Uploaded by {run.owner} on {formatDate(run.createdAt)}
          </span>
        </div>
      </PageHeader>
      {scoring?.canSeeTasks && <Tabs label="Run" tabs={tabs} />}
      {scoring && !scoring.isCurrent && (
        <Callout
          tone="warn"
          actions={
            <Link href={paths.run(run.id)} className="button">
              See the current figures
            </Link>
          }
        >
          These are the figures of {formatDate(scoring.createdAt)}. The run has been scored again since.
        </Callout>
      )}
    </div>
  );
}
