import type { ReactNode } from "react";
import { RunLetter } from "@/components/compare/run-letter";
import { Badge } from "@/components/ui/badge";
import { SelectField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { SyntheticMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { runChoices } from "@/components/ui/run-choices";
import { BASELINE_NAMES } from "@/lib/core/boards";
import { namerOf } from "@/lib/core/parameters";
import { pinnedBy } from "@/lib/site/http/run-page";
import type { Candidate, ComparedRun } from "@/lib/site/queries/comparison";
import { type CompareView, compareHref, letterOf } from "./view";

type Props = {
  runs: readonly ComparedRun[];
  /** The ids of the tracks that are compared. A run's gaps on any other do not bear on this page. */
  tracks: readonly string[];
  view: CompareView;
};

export function RunCards({ runs, tracks, view }: Props): ReactNode {
  const nameOf = namerOf(runs.map(({ scoring }) => scoring.report));
  return (
    <ul className="grid gap-3 empty:hidden sm:grid-cols-2 lg:grid-cols-3">
      {runs.map(({ id, isControl, scoring }, at) => {
        const { report, benchmark } = scoring;
        const others = view.runs.filter((other) => other !== id);
        const facts = [benchmark.name, report.reasoner, report.judge && `judged by ${report.judge}`];
        return (
          <li key={id} className="card flex items-start gap-3 p-3">
            <RunLetter letter={letterOf(view, id)} />
            <div className="min-w-0 flex-1 wrap-anywhere">
              <div className="flex flex-wrap items-center gap-x-1.5">
                <Link href={paths.run(id, pinnedBy(scoring))} className="font-semibold hover:underline">
                  {nameOf(report)}
                </Link>
                {report.synthetic && <SyntheticMark />}
                {report.baseline && <Badge>{BASELINE_NAMES[report.baseline]} baseline</Badge>}
                {at === 0 && runs.length > 1 && <Badge tone="accent">reference</Badge>}
                {report.tracks.some(
                  ({ track, answered, expected }) => tracks.includes(track) && answered < (expected ?? 0),
                ) && <Badge tone="warn">partial</Badge>}
                {isControl && <Badge>control</Badge>}
              </div>
              <p className="text-muted text-xs">{facts.filter(Boolean).join(" · ")}</p>
              <div className="flex gap-4">
                {at > 0 && (
                  <Link
                    href={compareHref({ ...view, runs: [id, ...others] }, { with: null })}
                    className="link py-1 text-xs"
                  >
                    Make reference
                  </Link>
                )}
                <Link href={compareHref({ ...view, runs: others })} className="link py-1 text-xs">
                  Remove
                </Link>
              </div>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

export function AddRun({ candidates, view }: { candidates: readonly Candidate[]; view: CompareView }): ReactNode {
  const nameOf = namerOf(candidates);
  const offered = candidates
    .filter(({ id }) => !view.runs.includes(id))
    .map(({ reasoner, benchmark, synthetic, ...run }) => ({
      ...run,
      label: [!view.runs.length && benchmark, nameOf(run), reasoner, synthetic && "synthetic"]
        .filter(Boolean)
        .join(" · "),
    }));
  const choices = runChoices(offered).sort((a, b) => a.label.localeCompare(b.label, "en"));
  if (choices.length === 0) return null;
  return (
    <form action="/compare" className="flex items-end gap-2 text-left text-xs [&_select]:w-56 [&_select]:text-sm">
      <input type="hidden" name="runs" value={view.runs.join(",")} />
      {/* Someone who starts from a new run and adds an earlier one wants to know what the new one changed. */}
      {view.runs.length === 1 && <input type="hidden" name="reference" value="oldest" />}
      {(["metric", "track", "ability", "at"] as const).map(
        (name) => view[name] && <input key={name} type="hidden" name={name} value={view[name]} />,
      )}
      <SelectField label="Add a run" name="runs" required choices={[{ value: "", label: "Choose one" }, ...choices]} />
      <button type="submit" className="button text-sm">
        Add
      </button>
    </form>
  );
}
