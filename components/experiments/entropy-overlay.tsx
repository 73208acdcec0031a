import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf, formatInterval, formatSigned, formatValue, type Unit } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Absent } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import { Switch } from "@/components/ui/tabs";
import { Term } from "@/components/ui/term";
import type { Estimate } from "@/lib/core/bundle";
import type { CurvePoint } from "@/lib/core/entropy/analysis";
import type { Setting } from "@/lib/core/experiments";
import { compareValues } from "@/lib/core/parameters";
import type { Viewer } from "@/lib/site/auth/access";
import { MOST_CURVES, type ProbedRun, probeGroups } from "@/lib/site/queries/experiment-entropy";
import { type ExperimentView, experimentHref } from "./view";

type Props = { viewer: Viewer; settings: readonly Setting[]; track: string; view: ExperimentView };

const NUMBER: Unit = { unit: "number" };
const WHICH = [
  { curves: undefined, label: "All tasks" },
  { curves: "passed", label: "Passed" },
  { curves: "failed", label: "Failed" },
];

function FigureCell({
  figure,
  format = formatValue,
}: {
  figure?: Estimate | null;
  format?: typeof formatValue;
}): ReactNode {
  return (
    <td className="whitespace-nowrap text-right">
      {figure ? format(figure.value, NUMBER) : <Absent reason="too few tasks to tell" />}
      {figure && figure.low !== figure.high && (
        <span className="block text-muted text-xs">{formatInterval(figure, NUMBER, format)}</span>
      )}
    </td>
  );
}

function EntropyTable({ runs, track, label }: { runs: readonly ProbedRun[]; track: string; label: string }): ReactNode {
  return (
    <TableCard label={label}>
      <thead>
        <tr>
          <th>Run</th>
          <th className="text-right">At the first probe</th>
          <th className="text-right">At the question</th>
          <th className="text-right">
            <Term meaning="The correlation between the change in entropy and being right, as on the run's Entropy page.">
              Change against outcome
            </Term>
          </th>
          <th className="text-right">
            <Term meaning="How well the entropy at the question tells failed tasks from passed ones. Chance is 0.5.">
              AUROC
            </Term>
          </th>
        </tr>
      </thead>
      <tbody>
        {runs.map(({ run, name, analysis }) => (
          <tr key={run}>
            <th scope="row" className="min-w-48">
              <Link href={paths.runPage(run, "entropy", { track })} className="link wrap-anywhere">
                {name}
              </Link>
            </th>
            <FigureCell figure={analysis.curve[0]} />
            <FigureCell figure={analysis.curve.at(-1)} />
            <FigureCell figure={analysis.change.r} format={formatSigned} />
            <FigureCell figure={analysis.auroc} />
          </tr>
        ))}
      </tbody>
    </TableCard>
  );
}

/** The runs' mean entropy curves laid over each other, in a chart for each probe model. */
export async function EntropyOverlay({ viewer, settings, track, view }: Props): Promise<ReactNode> {
  const rows = settings.flatMap((setting) => setting.rows).filter(({ contender }) => contender.canSeeTasks);
  const { groups, leftOut } = await probeGroups(
    viewer,
    rows.map(({ contender }) => contender.run),
    track,
  );
  if (groups.length === 0) {
    return (
      <EmptyState title="No entropy to show">
        These runs have no probes on this track, or a hidden key graded them. <code>memboard probe</code> adds probes to
        a run that records its memory.
      </EmptyState>
    );
  }
  const curveOf = ({ analysis }: ProbedRun): CurvePoint[] =>
    view.curves ? analysis.curves[view.curves] : analysis.curve;
  const tabs = WHICH.map(({ curves, label }) => ({
    href: experimentHref(view, { curves }),
    label,
    current: curves === view.curves,
  }));
  const synthetic = rows.some(({ contender }) => contender.synthetic) ? " (synthetic)" : "";
  return (
    <>
      <Switch label="Whose curves" tabs={tabs} />
      {leftOut > 0 && (
        <p className="text-muted">
          These are of the best {MOST_CURVES} runs. Filter by a parameter to see the {countOf(leftOut, "other")}.
        </p>
      )}
      {groups.map(({ model, recomputed, runs: unsorted }) => {
        const runs = unsorted.toSorted((a, b) => compareValues(a.name, b.name));
        const title = `Belief entropy, probed by ${model ?? "models that are not named"}${synthetic}`;
        const source = recomputed ? "recomputed from log-probabilities" : "as the submitter stated it";
        return (
          <div key={`${model} ${recomputed}`} className="space-y-3">
            <Chart
              title={title}
              caption={`Each run's mean over tasks, ${source}.${model === null ? " Different probe models give values on different scales." : ""}`}
              x={{ label: "From the first probe to the question", unit: "percent" }}
              y={{ label: recomputed ? "Entropy in nats" : "Entropy" }}
              series={runs.map((run) => ({
                name: run.name,
                line: true,
                points: curveOf(run).map(({ share, value, low, high }) => ({ x: share, y: value, low, high })),
              }))}
            />
            <EntropyTable runs={runs} track={track} label={title} />
          </div>
        );
      })}
    </>
  );
}
