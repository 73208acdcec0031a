import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/section";
import { describePlace, type Finding } from "@/lib/core/bundle";
import type { RunView } from "@/lib/site/queries/run";
import { NextStepOffer, nextStepOn } from "./finding-step";

const TONES = { error: "bad", warning: "warn", info: "neutral" } as const;

export function Findings({ run, findings }: { run: RunView; findings: readonly Finding[] }): ReactNode {
  if (findings.length === 0) return null;
  // Each step is offered once, beside the first finding that it settles.
  const steps = findings.map((finding) => nextStepOn(finding, run));
  const blocked = findings.some(({ severity }) => severity === "error");
  return (
    <Section
      title="Findings"
      description={
        blocked && "An error keeps the run from a rank on its track. Everything else about the run can still be read."
      }
    >
      <ul className="card divide-y">
        {Array.from(findings.entries(), ([position, finding]) => {
          const step = steps.indexOf(steps[position]) === position && steps[position];
          return (
            <li key={position} className="flex flex-wrap items-start gap-x-4 gap-y-2 px-4 py-3">
              <span className="w-16 shrink-0">
                <Badge tone={TONES[finding.severity]}>{finding.severity}</Badge>
              </span>
              <div className="min-w-0 flex-1 basis-64 space-y-0.5 wrap-anywhere">
                <p>{finding.message}</p>
                <p className="text-muted">
                  {finding.remedy}{" "}
                  <code className="text-xs">{[finding.code, describePlace(finding)].filter(Boolean).join(" · ")}</code>
                </p>
              </div>
              {step && <NextStepOffer step={step} run={run} />}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
