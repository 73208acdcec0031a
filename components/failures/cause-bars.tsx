import type { ReactNode } from "react";
import { CAUSES } from "@/components/run/outcome";
import { countOf } from "@/components/ui/format";
import { OptionalLink } from "@/components/ui/link";
import type { Cause, CauseCounts } from "@/lib/core/bundle";
import { KindCards } from "./kind-cards";
import { kindsIn } from "./kinds";

type Props = { causes: CauseCounts; hrefOf?: (cause: Cause) => string; current?: Cause };

export const hasKnownCause = (causes: CauseCounts): boolean =>
  kindsIn(CAUSES, causes).some(({ id }) => id !== "unknown");

/** Failures grouped by cause or, where none is known, what the run would have to record. */
export function CauseBars({ causes, hrefOf, current }: Props): ReactNode {
  if (hasKnownCause(causes))
    return <KindCards label="Failures by cause" kinds={kindsIn(CAUSES, causes)} hrefOf={hrefOf} current={current} />;
  if (!causes.unknown) return null;
  return (
    <p className="text-muted">
      The record cannot tell why{" "}
      <OptionalLink href={hrefOf?.("unknown")} className="link">
        {countOf(causes.unknown, "task")}
      </OptionalLink>{" "}
      failed. It could if the run recorded what it retrieved, or its memory after each session.
    </p>
  );
}
