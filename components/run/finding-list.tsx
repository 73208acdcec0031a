import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { describePlace, type Finding } from "@/lib/core/bundle";

const TONES = { error: "bad", warning: "warn", info: "neutral" } as const;

/** `offerAt` gives what the reader can do about the finding at a position. */
type Props = { findings: readonly Finding[]; offerAt?: (position: number) => ReactNode };

export function FindingList({ findings, offerAt }: Props): ReactNode {
  return (
    <ul className="card divide-y">
      {Array.from(findings.entries(), ([position, finding]) => (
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
          {offerAt?.(position)}
        </li>
      ))}
    </ul>
  );
}
