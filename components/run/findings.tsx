import type { ReactNode } from "react";
import { Section } from "@/components/ui/section";
import type { Finding } from "@/lib/core/bundle";
import type { RunView } from "@/lib/site/queries/run";
import { FindingList } from "./finding-list";
import { NextStepOffer, nextStepOn } from "./finding-step";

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
      <FindingList
        findings={findings}
        offerAt={(position) => {
          const step = steps.indexOf(steps[position]) === position && steps[position];
          return step && <NextStepOffer step={step} run={run} />;
        }}
      />
    </Section>
  );
}
