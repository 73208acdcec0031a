import clsx from "clsx";
import type { ReactNode } from "react";
import { MemoryRows } from "@/components/explorer/panes/memory";
import { Pane, Remark } from "@/components/explorer/panes/pane";
import { Message } from "@/components/explorer/panes/transcript";
import { Checks } from "@/components/explorer/task/checks";
import { isPatch, Patch } from "@/components/explorer/task/patch";
import { RetrievedItems } from "@/components/explorer/task/retrieved-items";
import { capital, storyDay, UNDATED } from "@/components/explorer/wording";
import { countOf } from "@/components/ui/format";
import type { Part, Trace } from "@/lib/site/saved-report/trace";

const ON_SCREEN =
  "grid grid-cols-[repeat(auto-fit,minmax(min(20rem,100%),1fr))] gap-px border-t bg-line *:max-h-none *:rounded-none *:border-0";
/** A browser cuts off columns and scrolling boxes at the end of a sheet, so on paper the panes follow each other as plain text. */
const ON_PAPER =
  "print:block print:bg-surface print:*:block print:*:*:overflow-visible print:*:*:first:break-after-avoid print:[&_li]:break-inside-avoid";

const shareOf = ({ rows, total }: Part<unknown>, one: string, many?: string): string =>
  (rows.length < total ? `${rows.length} of ` : "") + countOf(total, one, many);

/** The explorer's panes at the steps that explain a task. They are folded on a screen, and open on paper. */
export function TracePanes({ trace, title }: { trace: Trace; title: string }): ReactNode {
  const { task, said, memory, retrieved } = trace;
  const noun = trace.noun;
  const { checks = [], answer } = task.result ?? {};
  const contents = [
    said && `${noun} ${said.step.step}`,
    memory && "memory",
    retrieved && "what was retrieved",
    checks.length > 0 && "checks",
    isPatch(answer) && "the patch",
  ].filter(Boolean);
  if (contents.length === 0) return null;
  return (
    <details className="border-t print:details-content:[content-visibility:visible]">
      <summary className="break-after-avoid px-4 py-2 -outline-offset-2 hover:bg-sunken/60">
        <span className="font-medium">{title}</span> <span className="text-muted">{contents.join(", ")}</span>
      </summary>
      <div className={clsx(ON_SCREEN, ON_PAPER)}>
        {said && (
          <Pane
            title={`${capital(noun)} ${said.step.step}`}
            note={[storyDay(said.step.time), shareOf(said, "message")].filter(Boolean).join(" · ")}
          >
            <ol className="py-2">
              {said.rows.map((turn, at) => (
                <Message
                  key={turn.position}
                  turn={turn}
                  afterGap={turn.position > (said.rows[at - 1] ?? turn).position + 1}
                />
              ))}
            </ol>
          </Pane>
        )}
        {memory && (
          <Pane
            title={memory.step.undated ? UNDATED[memory.step.undated].name : `Memory after ${noun} ${memory.step.step}`}
            note={memory.total > 0 && shareOf(memory, "entry", "entries")}
          >
            {memory.total === 0 && <Remark>Nothing changed here.</Remark>}
            <MemoryRows rows={memory.rows} allPinned={memory.allPinned} />
          </Pane>
        )}
        {retrieved && (
          <Pane title="Retrieved" note={retrieved.total > 0 && shareOf(retrieved, "item")}>
            <RetrievedItems items={retrieved.rows} />
          </Pane>
        )}
        {checks.length > 0 && <Checks title="Checks" checks={checks} />}
        {isPatch(answer) && <Patch title="Patch" patch={answer} />}
      </div>
    </details>
  );
}
