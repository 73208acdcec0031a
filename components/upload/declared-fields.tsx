import type { ReactNode } from "react";
import { type Choice, SelectField, TextField } from "@/components/ui/field";
import type { Declared } from "@/lib/core/bundle";

export type BenchmarkChoice = Choice & { tracks: string[] };

const FROM_FILES = { value: "", label: "As the files say" };
const BASELINES = [
  FROM_FILES,
  { value: "no-memory", label: "No memory" },
  { value: "full-history", label: "Full history" },
];

type Props = { benchmarks: readonly BenchmarkChoice[]; declared?: Declared };

/** What a submitter may say about a run, when uploading it or later. Their names are those of `Declared`. */
export function DeclaredFields({ benchmarks, declared: given }: Props): ReactNode {
  const declared = given ?? {};
  const tracks = new Set(benchmarks.flatMap((benchmark) => benchmark.tracks));
  return (
    <div className="col-span-full grid gap-4 sm:grid-cols-2">
      <TextField
        label="System"
        name="system"
        defaultValue={declared.system}
        hint="The memory method. By default, the file's name."
      />
      <TextField
        label="Reasoner"
        name="reasoner"
        defaultValue={declared.reasoner}
        hint="The model that answers. A gain needs it."
      />
      <details open={given !== undefined} className="col-span-full">
        <summary className="w-fit font-medium text-muted hover:text-ink">
          Benchmark, track, judge, baseline and more
        </summary>
        <div className="mt-4 grid gap-4 sm:grid-cols-2">
          <SelectField
            label="Benchmark"
            name="benchmark"
            defaultValue={declared.benchmark}
            choices={[FROM_FILES, ...benchmarks]}
          />
          <TextField
            label="Track"
            name="track"
            list="tracks"
            defaultValue={declared.track}
            hint="Only where the files do not tell, as with LongMemEval's splits."
          />
          <datalist id="tracks">
            {Array.from(tracks, (track) => (
              <option key={track} value={track} />
            ))}
          </datalist>
          <TextField
            label="Judge"
            name="judge"
            defaultValue={declared.judge}
            hint="The model that gave the verdicts. Judged runs are ranked by judge."
          />
          <SelectField
            label="Baseline"
            name="baseline"
            defaultValue={declared.baseline}
            choices={BASELINES}
            hint="If this is the reasoner without a memory method."
          />
          <TextField label="Organisation" name="organization" defaultValue={declared.organization} />
          <TextField
            label="Mode"
            name="mode"
            defaultValue={declared.mode}
            hint="The protocol, where a track has several."
          />
        </div>
      </details>
    </div>
  );
}
