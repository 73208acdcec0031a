import type { ReactNode } from "react";
import type { RunComparison } from "@/lib/core/comparison";
import { differOnlyInSeed } from "@/lib/core/parameters";

/** What was set differently in one run than in the reference. */
export function ParameterChanges({ comparison, letter }: { comparison: RunComparison; letter: string }): ReactNode {
  const { reference, run, parameters } = comparison;
  if (parameters.length === 0) return null;
  // Without the systems, the line would read as if the settings were all that changed.
  const system =
    reference.system === run.system ? [] : [{ name: "system", reference: reference.system, value: run.system }];
  return (
    <p className="flex flex-wrap items-baseline gap-x-4 gap-y-1 wrap-anywhere">
      <span className="text-muted">Changed in {letter}:</span>
      {[...system, ...parameters].map(({ name, reference: before, value }) => (
        <span key={`${name} ${value}`}>
          {name} <span className="text-muted">{before ?? "not set"} →</span>{" "}
          <strong className="font-semibold">{value ?? "not set"}</strong>
        </span>
      ))}
      {differOnlyInSeed(reference, run, parameters) && (
        <span className="text-muted">Only the seed differs, so any gap shows how much this one setting varies.</span>
      )}
    </p>
  );
}
