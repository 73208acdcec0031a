import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import type { Series } from "@/components/charts/plot-spec";
import { capital } from "@/components/explorer/wording";
import { TextField } from "@/components/ui/field";
import { FilterForm } from "@/components/ui/filter-form";
import { Link } from "@/components/ui/link";
import { paths, type Query } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { signalsOf, type TrialGroup } from "@/lib/core/entropy/analysis";
import type { Noun } from "@/lib/site/explorer/noun";

type Props = {
  run: string;
  track: string;
  noun: Noun;
  pinned: Query;
  view: Query;
  alpha: number;
  example: TrialGroup;
  mark: string;
};

/** As many as the palette has colours. */
const MOST_TRIALS = 7;

export function TrainingSection({ run, track, noun, pinned, view, alpha, example, mark }: Props): ReactNode {
  const signals = signalsOf(example, alpha).slice(0, MOST_TRIALS);
  const seriesOf = (figure: "reward" | "advantage"): Series[] =>
    signals.map(({ trial, outcome, turns }) => ({
      name: `Trial ${trial}, outcome ${Number(outcome.toFixed(3))}`,
      line: true,
      points: turns.flatMap(({ step, [figure]: y }) => (y === null ? [] : { x: step, y })),
    }));
  const query = { ...pinned, track, alpha };
  return (
    <Section
      id="training"
      title="Training signal"
      description={
        <>
          MMPO's reward and advantage for each turn, shown for the task{" "}
          <Link
            href={paths.task(run, example.task, { ...query, trial: signals[0]?.trial || undefined })}
            className="link wrap-anywhere"
          >
            {example.task}
          </Link>
          . The export has every task.
        </>
      }
      actions={
        <div className="flex flex-wrap items-end gap-2">
          <FilterForm label="Training signal" keep={view}>
            <TextField
              key={alpha}
              label="α, the weight of entropy"
              name="alpha"
              type="number"
              min={0}
              max={100}
              step="any"
              defaultValue={alpha}
            />
          </FilterForm>
          <a href={`/api/v1${paths.runPage(run, "training.jsonl", query)}`} className="button">
            Export as JSON Lines
          </a>
        </div>
      }
    >
      <div className="grid gap-4 lg:grid-cols-2">
        <Chart
          title={`Dense reward at α = ${alpha}${mark}`}
          caption="α · σ(−entropy) + the trial's outcome."
          x={{ label: capital(noun) }}
          y={{ label: "Reward" }}
          series={seriesOf("reward")}
        />
        <Chart
          title={`Advantage at α = ${alpha}${mark}`}
          caption="The reward against the other trials', from this turn on."
          x={{ label: capital(noun) }}
          y={{ label: "Advantage" }}
          series={seriesOf("advantage")}
        />
      </div>
    </Section>
  );
}
