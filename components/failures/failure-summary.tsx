import type { ReactNode } from "react";
import type { Query } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import type { RunReport } from "@/lib/core/bundle";
import { funnelOver, missesOver } from "@/lib/core/funnel";
import { CauseBars, hasKnownCause } from "./cause-bars";
import { FunnelBars } from "./funnel-bars";
import { KindCards } from "./kind-cards";
import { kindsIn, MISSES } from "./kinds";

/** `tasksOf` is the address of the tasks that pass a filter, where there is one. */
type Props = { report: RunReport; title?: string; corrections?: number; tasksOf?: (filter: Query) => string };

/** For the report: what to fix first and the causes or, where the run recorded only answers, the kinds of wrong. */
export function FailureSummary({ report, title = "Why tasks failed", corrections, tasksOf }: Props): ReactNode {
  const { tracks, causes } = report;
  // A reward model's wrong prediction is no failure of memory.
  if (Object.keys(causes).length === 0 || tracks.every(({ reliability }) => reliability)) return null;
  const funnel = funnelOver(tracks);
  const misses = hasKnownCause(causes) ? [] : kindsIn(MISSES, missesOver(tracks));
  return (
    <Section title={title}>
      {funnel && (
        <FunnelBars funnel={funnel} corrections={corrections} hrefOf={tasksOf && ((lostAt) => tasksOf({ lostAt }))} />
      )}
      {misses.length > 0 && (
        <KindCards
          label="Failures by kind of wrong"
          kinds={misses}
          hrefOf={tasksOf && ((miss) => tasksOf({ status: "failed", miss }))}
        />
      )}
      <CauseBars causes={causes} hrefOf={tasksOf && ((cause) => tasksOf({ status: "failed", cause }))} />
    </Section>
  );
}
