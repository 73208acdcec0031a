import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { SelectField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import type { Finding } from "@/lib/core/bundle";
import { benchmarkChoices } from "@/lib/site/queries/benchmark-choices";
import { keysByBenchmark } from "@/lib/site/queries/keys";
import type { RunView } from "@/lib/site/queries/run";
import { redeclareAction } from "./actions";

/** What a run's owner can do about a finding, right beside it. */
type NextStep = "accept-figures" | "count-as-wrong" | "name-benchmark" | "name-track" | "see-ids" | "settings";

const STEPS: Partial<Record<string, NextStep>> = {
  "claim-mismatch": "accept-figures",
  "unknown-benchmark": "name-benchmark",
  "step-mismatch": "see-ids",
  "unknown-task": "see-ids",
};

export function nextStepOn(
  { code, remedy, offer }: Finding,
  { canManage, declared, scoring }: RunView,
): NextStep | undefined {
  if (!canManage || !scoring?.isCurrent) return undefined;
  const { report, benchmark } = scoring;
  if (code === "not-rankable" && report.benchmark === null) return "name-benchmark";
  if (code === "not-rankable" && report.tracks.some(({ track }) => track === benchmark.borrowingTrack))
    return "name-track";
  const step = offer ?? STEPS[code] ?? (/Settings|[Dd]eclare/.test(remedy ?? "") ? "settings" : undefined);
  if (step === "accept-figures" && declared.acceptServerFigures) return undefined;
  // A hidden key grades only full runs.
  if (step === "count-as-wrong" && (declared.countMissingAsWrong || scoring.hiddenKey)) return undefined;
  if (step === "see-ids" && (!report.benchmark || benchmark.noExport)) return "settings";
  return step;
}

const CHOOSE = { value: "", label: "Choose one" };
const OWN_LINE = "flex basis-full flex-wrap items-end gap-2 sm:pl-20";

export async function NextStepOffer({ step, run }: { step: NextStep; run: RunView }): Promise<ReactNode> {
  const form = { action: redeclareAction, values: { run: run.id } };
  switch (step) {
    case "accept-figures":
      return (
        <ActionForm
          {...form}
          values={{ run: run.id, acceptServerFigures: "true" }}
          submit="Accept the server's figures"
        />
      );
    case "count-as-wrong":
      return (
        <ActionForm {...form} values={{ run: run.id, countMissingAsWrong: "true" }} submit="Count them as wrong" />
      );
    case "name-benchmark":
      return (
        <ActionForm {...form} submit="Score with this benchmark" tone="primary" className={OWN_LINE}>
          <SelectField
            label="Which benchmark is this?"
            name="benchmark"
            required
            choices={[CHOOSE, ...(await benchmarkChoices())]}
          />
        </ActionForm>
      );
    case "name-track": {
      const { tracks = [], borrowingTrack } = run.scoring?.benchmark ?? {};
      const choices = tracks.flatMap(({ id, name }) => (id === borrowingTrack ? [] : { value: id, label: name }));
      return (
        <ActionForm {...form} submit="Score on this track" tone="primary" className={OWN_LINE}>
          <SelectField label="Which track is this?" name="track" required choices={[CHOOSE, ...choices]} />
        </ActionForm>
      );
    }
    case "see-ids": {
      const id = run.scoring?.benchmark.id;
      // Without a key there are no questions, and the report offers to add one.
      if (!(await keysByBenchmark()).some(({ benchmark, versions }) => benchmark.id === id && versions.length))
        return null;
      return (
        <a href={`/api/v1/keys/${id}/questions`} className="button">
          Download the questions
        </a>
      );
    }
    case "settings":
      return (
        <Link href={paths.runPage(run.id, "settings")} className="button">
          Open Settings
        </Link>
      );
  }
}
