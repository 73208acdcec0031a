import type { ReactNode } from "react";
import { paths, type Query } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import type { RunReport } from "@/lib/core/bundle";
import { funnelOver, missesOver } from "@/lib/core/funnel";
import { CauseBars, hasKnownCause } from "./cause-bars";
import { FunnelBars } from "./funnel-bars";
import { KindCards } from "./kind-cards";
import { kindsIn, MISSES } from "./kinds";

type Props = { run: string; report: RunReport; pinned: Query };

/** For the report: what to fix first and the causes or, where the run recorded only answers, the kinds of wrong. */
export function FailureSummary({ run, report: { tracks, causes }, pinned }: Props): ReactNode {
  if (Object.keys(causes).length === 0) return null;
  const tasksOf = (filter: Query): string => paths.tasks(run, { ...pinned, ...filter });
  const funnel = funnelOver(tracks);
  const misses = hasKnownCause(causes) ? [] : kindsIn(MISSES, missesOver(tracks));
  return (
    <Section title="Why tasks failed">
      {funnel && <FunnelBars funnel={funnel} hrefOf={(lostAt) => tasksOf({ lostAt })} />}
      {misses.length > 0 && (
        <KindCards
          label="Failures by kind of wrong"
          kinds={misses}
          hrefOf={(miss) => tasksOf({ status: "failed", miss })}
        />
      )}
      <CauseBars causes={causes} hrefOf={(cause) => tasksOf({ status: "failed", cause })} />
    </Section>
  );
}
