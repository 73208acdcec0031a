import clsx from "clsx";
import type { ReactNode } from "react";
import { CAUSES, causesIn } from "@/components/run/outcome";
import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import type { Cause, CauseCounts } from "@/lib/core/bundle";

type Props = { causes: CauseCounts; hrefOf: (cause: Cause) => string; current?: Cause };

/** Failures grouped by cause. Each group leads to its tasks. */
export function CauseBars({ causes, hrefOf, current }: Props): ReactNode {
  const counted = causesIn(causes).map((cause) => ({ cause, tasks: causes[cause] ?? 0 }));
  const failed = counted.reduce((sum, { tasks }) => sum + tasks, 0);
  if (failed === 0) return null;
  if (failed === causes.unknown) {
    return (
      <p className="text-muted">
        The record cannot tell why{" "}
        <Link href={hrefOf("unknown")} className="link">
          {countOf(failed, "task")}
        </Link>{" "}
        failed. It could if the run recorded what it retrieved, or its memory after each session.
      </p>
    );
  }
  return (
    <nav aria-label="Failures by cause" className="grid grid-cols-[repeat(auto-fill,minmax(10.5rem,1fr))] gap-2">
      {counted.map(({ cause, tasks }) => (
        <Link
          key={cause}
          href={hrefOf(cause)}
          scroll={false}
          aria-current={cause === current ? "true" : undefined}
          className={clsx(
            "card flex flex-col gap-1.5 px-3 py-2.5 hover:border-accent",
            cause === current && "border-accent bg-accent-soft/50",
          )}
        >
          <span className="flex items-baseline justify-between gap-2">
            <span className="font-medium">{CAUSES[cause].name}</span>
            <span className="font-semibold tabular-nums">{formatCount(tasks)}</span>
          </span>
          <svg aria-hidden="true" height="4" className="w-full rounded-full bg-sunken">
            <rect
              width={`${(100 * tasks) / failed}%`}
              height="4"
              className={cause === "unknown" ? "fill-edge" : "fill-accent"}
            />
          </svg>
          <span className="text-muted text-xs">{CAUSES[cause].meaning}</span>
        </Link>
      ))}
    </nav>
  );
}
