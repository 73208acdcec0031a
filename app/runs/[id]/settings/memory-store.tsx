import type { ReactNode } from "react";
import { removeMemoryAction } from "@/components/run/actions";
import { MemoryUpload } from "@/components/run/memory-upload";
import { SettingRow } from "@/components/site/setting-row";
import { ActionForm } from "@/components/ui/action-form";
import { Callout } from "@/components/ui/callout";
import { formatBytes, formatDate } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { isPending } from "@/lib/site/pending";
import type { RunView } from "@/lib/site/queries/run";
import { addedMemory } from "@/lib/site/queries/run-memory";

export async function MemoryStore({ run }: { run: RunView }): Promise<ReactNode> {
  const added = await addedMemory(run);
  const isScoring = isPending(run.status);
  const findings = run.status === "ready" ? (run.scoring?.report.findings ?? []) : [];
  const outcomes = findings.filter(({ code }) => code === "memory-store" || code === "untied-store");
  return (
    <Section
      title="Memory store"
      description="What the system remembered. It shows why answers failed, and changes no score. Whoever can see the run can read it."
    >
      <div className="card divide-y">
        {added && (
          <SettingRow
            title={added.filename}
            description={`${formatBytes(added.bytes)}, added on ${formatDate(added.createdAt)}.${isScoring ? " It is being read." : ""}`}
          >
            <ActionForm action={removeMemoryAction} values={{ run: run.id }} submit="Remove" />
          </SettingRow>
        )}
        {outcomes.length > 0 && (
          <div className="space-y-3 px-5 py-4 wrap-anywhere">
            {outcomes.map(({ severity, file, message, remedy }) =>
              severity === "info" ? (
                <p key={message}>{message}</p>
              ) : (
                <Callout key={`${file} ${message}`} tone="warn" title={file ?? "Other files"}>
                  {message} {remedy}
                </Callout>
              ),
            )}
          </div>
        )}
        <MemoryUpload run={run.id} replaces={added !== null || outcomes.length > 0} />
      </div>
    </Section>
  );
}
