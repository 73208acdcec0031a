"use client";

import { type ComponentProps, type ReactNode, useMemo } from "react";
import { DISPUTES, MISSES } from "@/components/failures/kinds";
import { DataTable } from "@/components/ui/data-table";
import { EagerLink } from "@/components/ui/eager-link";
import { Absent } from "@/components/ui/marks";
import type { TaskRow } from "@/lib/local/pack";
import { CAUSES, OutcomeBadge } from "./outcome";

export type TaskLine = Pick<TaskRow, "n" | "gold" | "answer" | "status" | "miss" | "dispute" | "cause"> & {
  href: string;
  title: string;
  subtitle: string;
  /** Formatted, by the id of their column. Null where the task was not graded. */
  scores: Record<string, string | null>;
  /** Such as "session 3". */
  causeAt: string | null;
  note: string | null;
};

const clipped = (text: string | null): ReactNode =>
  text === null ? <Absent /> : <span className="line-clamp-3 wrap-anywhere">{text}</span>;

function CauseName({ cause }: Pick<TaskRow, "cause">): ReactNode {
  return (
    cause && (
      <span className={`block whitespace-nowrap ${cause === "unknown" ? "text-muted" : ""}`}>{CAUSES[cause].name}</span>
    )
  );
}

const cellsOf = (line: TaskLine): Record<string, ReactNode> => ({
  id: (
    <>
      <EagerLink href={line.href} className="font-medium hover:text-accent hover:underline">
        {clipped(line.title)}
      </EagerLink>
      <span className="text-muted text-xs wrap-anywhere">{line.subtitle}</span>
    </>
  ),
  gold: clipped(line.gold),
  answer: clipped(line.answer),
  ...Object.fromEntries(
    Object.entries(line.scores).map(([id, score]) => [id, score ?? <Absent key={id} reason="not graded" />]),
  ),
  status: (
    <>
      <OutcomeBadge status={line.status} />
      {line.miss && line.miss !== "wrong" && (
        <span className="block whitespace-nowrap text-muted text-xs">{MISSES[line.miss].name}</span>
      )}
      {line.dispute && (
        <span title={DISPUTES[line.dispute].meaning} className="block whitespace-nowrap text-warn text-xs">
          {DISPUTES[line.dispute].name}
        </span>
      )}
    </>
  ),
  cause: (
    <>
      <CauseName cause={line.cause} />
      {line.causeAt && <span className="block text-muted text-xs">{line.causeAt}</span>}
      {line.note && <span className="line-clamp-2 max-w-48 text-accent text-xs wrap-anywhere">{line.note}</span>}
    </>
  ),
});

type Props = Omit<ComponentProps<typeof DataTable>, "rows"> & { lines: TaskLine[] };

/** It takes plain values, since the markup of fifty rows would be several times as much to send and to read. */
export function TaskLines({ lines, ...table }: Props): ReactNode {
  const rows = useMemo(() => lines.map((line) => ({ id: String(line.n), cells: cellsOf(line) })), [lines]);
  return <DataTable {...table} rows={rows} />;
}
