import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/section";
import { type Declared, describePlace, type Finding } from "@/lib/core/bundle";
import type { RunView } from "@/lib/site/queries/run";
import { redeclareAction } from "./actions";

const TONES = { error: "bad", warning: "warn", info: "neutral" } as const;

type Fix = { field: keyof Declared; label: string };
const COUNT_AS_WRONG: Fix = { field: "countMissingAsWrong", label: "Count them as wrong" };

/** Findings that an owner can settle with one choice. */
const FIXES: Partial<Record<string, Fix>> = {
  "claim-mismatch": { field: "acceptServerFigures", label: "Accept the server's figures" },
  "missing-tasks": COUNT_AS_WRONG,
  "ungraded-tasks": COUNT_AS_WRONG,
};

export function Findings({ run, findings }: { run: RunView; findings: readonly Finding[] }): ReactNode {
  if (findings.length === 0) return null;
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
          const fix = FIXES[finding.code];
          const offered =
            fix &&
            run.canManage &&
            !run.declared[fix.field] &&
            // A hidden key grades only full runs.
            !(fix === COUNT_AS_WRONG && run.scoring?.hiddenKey) &&
            findings.find(({ code }) => FIXES[code] === fix) === finding;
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
              {offered && (
                <ActionForm action={redeclareAction} values={{ run: run.id, [fix.field]: "true" }} submit={fix.label} />
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
