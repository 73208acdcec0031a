import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { type Reading, readingLines } from "@/lib/core/bundle";
import type { RunView } from "@/lib/site/queries/run";

/** Which field was read as what, and what was left out. */
export function RunReading({ run, reading }: { run: RunView; reading: Reading | undefined }): ReactNode {
  if (!reading) return null;
  const { roles, lists } = readingLines(reading);
  const change = run.canManage && (
    <Link href={`${paths.runPage(run.id, "settings")}#reading`} className="link" aria-label="Change how it was read">
      Change
    </Link>
  );
  return (
    <Section title="How it was read" actions={change}>
      <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1.5 text-xs">
        {roles.map(({ label, text, note }) => (
          <div key={label} className="contents">
            <dt className="text-muted">{label}</dt>
            <dd className="min-w-0 wrap-anywhere">
              <span className="font-mono">{text}</span> {note && <span className="text-muted">({note})</span>}
            </dd>
          </div>
        ))}
        {lists.map(({ label, text }) => (
          <div key={label} className="col-span-full pt-1.5">
            <dt className="text-muted">{label}</dt>
            <dd className="font-mono wrap-anywhere">{text}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
