import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf, formatCount, formatInterval, formatSigned } from "@/components/ui/format";
import { Absent } from "@/components/ui/marks";
import { Term } from "@/components/ui/term";
import type { Figure } from "@/lib/core/bundle";
import type { EntropyAnalysis } from "@/lib/core/entropy/analysis";
import { CurvesChart } from "./curves-chart";
import { FigureCard } from "./figure-card";
import { formatNats, NUMBER } from "./nats";

const AUROC =
  "The chance that a failed task had more entropy at its question than a passed one. 0.5 is a coin's toss. The interval is over episodes, not tasks.";
const PEARSON =
  "Pearson's r between the change in entropy and the share of tasks passed. The change is the last value minus the first, so a negative r means that entropy falls where tasks pass. Tasks that share an episode or cluster are one point.";

/** In words, by where the whole interval lies. */
function reading({ low, high }: Figure, chance: number, words: Record<"above" | "below", string>): string {
  if (low === null || high === null) return "There is too little variety here to tell this from chance.";
  if (low > chance) return words.above;
  return high < chance ? words.below : "This cannot be told from chance.";
}

export function Headlines({ auroc, change, confidentlyWrong, failed, passed }: EntropyAnalysis): ReactNode {
  const { r } = change;
  return (
    <dl className="grid gap-4 md:grid-cols-3">
      <FigureCard
        label={
          <Term meaning={AUROC} more="/docs/entropy#does-it-warn-of-failure">
            Predicts failure: AUROC
          </Term>
        }
        value={auroc ? formatNats(auroc.value) : <Absent reason="not defined" />}
        detail={auroc && formatInterval(auroc, NUMBER)}
      >
        {auroc
          ? reading(auroc, 0.5, {
              above: "Higher entropy at the question goes with failure.",
              below: "Lower entropy at the question goes with failure.",
            })
          : `It needs both outcomes, and none of the ${countOf(passed + failed, "task")} with these values ${passed ? "failed" : "passed"}.`}
      </FigureCard>
      <FigureCard
        label={
          <Term meaning={PEARSON} more="/docs/entropy#does-it-warn-of-failure">
            Change against outcome: r
          </Term>
        }
        value={r ? formatSigned(r.value, NUMBER) : <Absent reason="not defined" />}
        detail={r && formatInterval(r, NUMBER, formatSigned)}
      >
        {r
          ? reading(r, 0, {
              above: "Tasks pass more often where entropy rises.",
              below: "Tasks pass more often where entropy falls.",
            })
          : "It needs episodes that differ both in their change and in their outcome."}
      </FigureCard>
      <FigureCard
        label="Confidently wrong"
        value={formatCount(confidentlyWrong.tasks.length)}
        detail={`of ${countOf(failed, "failure")}`}
      >
        Entropy gave no warning: it was at most {formatNats(confidentlyWrong.threshold)} nats, the median of{" "}
        {passed ? "the passed tasks" : "all tasks"}.
      </FigureCard>
    </dl>
  );
}

/** `mark` goes into the titles, so that a saved chart of synthetic data says so. */
export function OutcomeCharts({ curves, change, mark }: EntropyAnalysis & { mark: string }): ReactNode {
  if (change.clusters === 0) {
    return (
      <EmptyState title="There are no curves to draw">No task has more than one probe before its question.</EmptyState>
    );
  }
  const shown = change.points.length < change.clusters ? `${formatCount(change.points.length)} of ` : "";
  const points = change.points.map(({ change: x, passed: y }) => ({ x, y }));
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <CurvesChart title={`Successes against failures${mark}`} {...curves} />
      <Chart
        title={`Change against outcome${mark}`}
        caption="Last minus first entropy: left of zero, the model grew surer."
        x={{ label: "Change in belief entropy (nats)" }}
        y={{ label: "Tasks passed", unit: "percent" }}
        series={[{ name: `An episode or cluster (${shown}${formatCount(change.clusters)})`, points }]}
      />
    </div>
  );
}
