import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { TableCard } from "@/components/ui/table-card";
import { DeclaredFields } from "@/components/upload/declared-fields";
import type { TablePreview } from "@/lib/core/bundle";
import { benchmarkChoices } from "@/lib/site/queries/benchmark-choices";
import { type Failure, isOverQuota } from "@/lib/site/queries/queue";
import type { RunView } from "@/lib/site/queries/run";
import { redeclareAction } from "./actions";
import { ReadingForm } from "./reading-form";

function titleOf(failure: Failure): string {
  if (isOverQuota(failure)) return "This run must wait";
  return failure.serverFault ? "The server could not score this run" : "This upload could not be read";
}

/** Why a run could not be scored and, for its owner, the means to put it right. */
export async function RunFailure({ run, failure }: { run: RunView; failure: Failure }): Promise<ReactNode> {
  if (failure.preview && run.canManage) return <ColumnQuestion run={run} preview={failure.preview} />;
  const another = (
    <Link href="/submit" className="button">
      Upload another
    </Link>
  );
  return (
    <>
      <div role="alert">
        <Callout tone="bad" title={titleOf(failure)} actions={run.canManage && another}>
          <p className="literal">{failure.message}</p>
          {!failure.serverFault && !isOverQuota(failure) && (
            <Link href="/docs/formats" className="link">
              The formats that can be read
            </Link>
          )}
        </Callout>
      </div>
      {run.canManage && (
        <Section
          title="Try again"
          description="The upload is kept. If it only lacks a benchmark or a track, there is no need to send it again."
        >
          <ActionForm
            action={redeclareAction}
            values={{ run: run.id }}
            submit="Score again"
            className="card grid max-w-3xl gap-4 p-5"
          >
            <DeclaredFields benchmarks={await benchmarkChoices()} declared={run.declared} />
          </ActionForm>
        </Section>
      )}
    </>
  );
}

function ColumnQuestion({ run, preview }: { run: RunView; preview: TablePreview }): ReactNode {
  const { columns, rows, problem = "the names do not tell." } = preview;
  return (
    <Section
      title="Which column is which?"
      description={`These are the first rows of ${run.failure?.file ?? run.filename}, where ${problem}`}
    >
      <TableCard label="The first rows">
        <thead>
          <tr>
            {Array.from(columns.entries(), ([position, name]) => (
              <th key={position}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Array.from(rows.entries(), ([line, cells]) => (
            <tr key={line}>
              {Array.from(cells.entries(), ([position, cell]) => (
                <td key={position} className="max-w-xs truncate">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </TableCard>
      <div className="max-w-3xl">
        <ReadingForm run={run} fields={columns} submit="Score with these columns" tone="primary" />
      </div>
    </Section>
  );
}
