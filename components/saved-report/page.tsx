import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { countOf, formatDate } from "@/components/ui/format";
import { GLOSSARY } from "@/components/ui/glossary";
import { SyntheticMark } from "@/components/ui/marks";
import { PageHeader } from "@/components/ui/page-header";
import type { SavedReport } from "@/lib/site/saved-report/content";
import { version } from "@/package.json";
import { ComparisonPart } from "./comparison";
import { RunFigures, RunList } from "./runs";
import { TaskGroups } from "./task-groups";

export function titleOf({ runs }: SavedReport): string {
  const [reference, run] = runs;
  if (!reference || !run) return reference?.name ?? "";
  // Two settings of one system name it once.
  if (runs.length === 2) return `${run.name} against ${reference.name.replace(`${run.report.system} · `, "")}`;
  const systems = new Set(runs.map(({ report }) => report.system));
  return countOf(runs.length, "run") + (systems.size === 1 ? ` of ${reference.report.system}` : "");
}

export function ReportPage({ report }: { report: SavedReport }): ReactNode {
  const { runs, comparisons, groups, savedAt, showsHiddenKey } = report;
  const [reference] = runs;
  const benchmarks = [...new Set(runs.map(({ benchmark }) => benchmark.name))];
  const isSynthetic = runs.some((run) => run.report.synthetic);
  const isAlone = runs.length === 1;
  return (
    <main className="mx-auto max-w-6xl space-y-8 px-4 py-8 sm:px-6 print:max-w-none print:p-0 [&_:is(figure,table)]:break-inside-avoid [&>section>:first-child]:break-after-avoid">
      <div className="space-y-4">
        <PageHeader
          title={
            <>
              {titleOf(report)} {isSynthetic && <SyntheticMark />}
            </>
          }
        >
          {benchmarks.join(", ")} · saved on {formatDate(savedAt)}.
          {!isAlone &&
            " Differences are each run minus the reference, task by task, with no adjustment for their number."}
        </PageHeader>
        {showsHiddenKey && (
          <Callout tone="bad" title="This file holds what a hidden key keeps secret">
            An admin saved it, so it shows gold answers and single tasks. To get one that can be passed on, save it as
            another user.
          </Callout>
        )}
        <RunList runs={runs} />
      </div>
      {reference &&
        comparisons.map((compared) => <ComparisonPart key={compared.run.letter} reference={reference} {...compared} />)}
      {runs.map((run) => (
        <RunFigures key={run.letter} run={run} isAlone={isAlone} />
      ))}
      <TaskGroups groups={groups} isAlone={isAlone} />
      <footer className="max-w-3xl space-y-1 text-muted text-xs">
        {isSynthetic && <p>Synthetic: {GLOSSARY.synthetic}</p>}
        <p>
          A rescored figure was graded from the raw answers against a key, and a checked one rests on verdicts or gold
          that came with the run. Neither proves that the run took place, and memory snapshots are the run's own record.
        </p>
        <p>Written by Memboard {version}.</p>
      </footer>
    </main>
  );
}
