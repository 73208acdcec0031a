import clsx from "clsx";
import { type ReactNode, use } from "react";
import { countOf, formatCount } from "@/components/ui/format";
import { IsSaved } from "@/components/ui/is-saved";
import type { StepOutline } from "@/lib/core/trace";
import type { MemoryRow, StepReply } from "@/lib/site/api/episodes";
import { ExcerptText } from "../excerpt-text";
import { usePosition, ViewLink } from "../position";
import { compactionText, isCompaction } from "../wording";
import { PanePager, Remark } from "./pane";

export const OPS = {
  add: { sign: "+", name: "Added", tone: "text-good", row: "bg-good-soft/50" },
  update: { sign: "~", name: "Edited", tone: "text-warn", row: "" },
  delete: { sign: "−", name: "Removed", tone: "text-bad", row: "bg-bad-soft/60" },
  keep: { sign: "", name: "Kept", tone: "", row: "" },
} as const;

type RowsProps = { rows: MemoryRow[]; values?: string; allPinned: boolean; quoted?: string };

export function MemoryRows({ rows, values, allPinned, quoted }: RowsProps): ReactNode {
  const { entry: followed, memory } = usePosition().view;
  const isSaved = use(IsSaved);
  return (
    <ul>
      {rows.map(({ id, name, op, pinned, text }) => (
        <li
          key={id}
          data-wanted={id === (followed ?? quoted) || undefined}
          className={clsx(
            "flex gap-2 border-line/60 border-b py-1.5 pr-4 pl-3 data-wanted:shadow-[inset_2px_0_var(--color-accent)]",
            OPS[op].row,
          )}
        >
          <span
            role="img"
            aria-label={OPS[op].name}
            className={clsx("w-3 shrink-0 text-center font-bold", OPS[op].tone)}
          >
            {OPS[op].sign}
          </span>
          <p className="min-w-0 flex-1">
            <span className="float-right ml-3 flex max-w-[35%] gap-2 text-muted text-xs leading-5">
              {pinned && !allPinned && <span title="Always in the reasoner's context">pinned</span>}
              {isSaved ? (
                <span className="truncate">{name}</span>
              ) : (
                <ViewLink
                  to={{ entry: id, follow: undefined }}
                  title={`Follow ${name ?? "this entry"} through the episode`}
                  className="truncate underline decoration-edge underline-offset-2 hover:text-accent"
                >
                  {name ?? "follow"}
                </ViewLink>
              )}
            </span>
            <ExcerptText excerpt={text} values={values} fold={rows.length > 1 ? 400 : memory ? 20_000 : 600} />
          </p>
        </li>
      ))}
    </ul>
  );
}

export function MemorySwitch(): ReactNode {
  const { memory } = usePosition().view;
  return (
    <span className="inline-flex shrink-0 rounded-md bg-sunken p-0.5 text-xs">
      {([undefined, "all"] as const).map((choice) => (
        <ViewLink
          key={choice ?? ""}
          to={{ memory: choice, find: undefined }}
          aria-current={choice === memory ? "true" : undefined}
          className="rounded px-2 py-1 font-medium text-muted hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-xs"
        >
          {choice ? "All" : "Changes"}
        </ViewLink>
      ))}
    </span>
  );
}

export function Compaction({ step, hasSnapshots }: { step: StepOutline; hasSnapshots: boolean }): ReactNode {
  if (!step.tokens && step.probSafe === undefined) return null;
  const kept = step.entries - step.added - step.updated;
  return (
    <p className={clsx("border-b px-4 py-1.5 text-xs", step.tokens?.carried ? "text-muted" : "bg-sunken")}>
      {step.tokens?.carried ? "Shortened by an earlier compaction" : <strong>▼ Compaction</strong>}
      {hasSnapshots &&
        isCompaction(step) &&
        step.deleted > 0 &&
        ` dropped ${countOf(step.deleted, "entry", "entries")} and kept ${formatCount(kept)}`}{" "}
      · {compactionText(step)}
    </p>
  );
}

type MemoryProps = { memory: StepReply["memory"]; values: string; quoted?: string };

export function Memory({ memory, values, quoted }: MemoryProps): ReactNode {
  const { rows, kept, total, unchanged, allPinned } = memory;
  const { find } = usePosition().view;
  return (
    <>
      {find ? (
        <Remark>
          {countOf(total, "entry has", "entries have")} “{find}”. Press Enter to follow it in any wording.
        </Remark>
      ) : (
        total === 0 && <Remark>{unchanged ? "Nothing changed here." : "Memory is empty."}</Remark>
      )}
      <PanePager page={memory} name="from" />
      <MemoryRows rows={rows} allPinned={allPinned} values={values} quoted={quoted} />
      {kept.length > 0 && (
        <>
          <h3 className="border-line/60 border-b px-4 pt-3 pb-1 font-medium text-muted text-xs">
            Kept unchanged · {formatCount(unchanged)}
          </h3>
          <MemoryRows rows={kept} allPinned={allPinned} values={values} quoted={quoted} />
        </>
      )}
      {kept.length > 0 && unchanged > kept.length && (
        <Remark>
          <ViewLink to={{ memory: "all" }} className="link">
            Show all of the memory
          </ViewLink>
        </Remark>
      )}
    </>
  );
}
