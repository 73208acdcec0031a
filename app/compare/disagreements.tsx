import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Absent } from "@/components/ui/marks";
import { Pager } from "@/components/ui/pager";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { TableCard } from "@/components/ui/table-card";
import { Switch } from "@/components/ui/tabs";
import { abilityName } from "@/lib/core/benchmarks";
import type { TaskRow } from "@/lib/local/pack";
import type { ComparedRun, TrackComparison } from "@/lib/site/queries/comparison";
import { DISAGREEMENTS_A_PAGE, disagreements } from "@/lib/site/queries/disagreements";
import { type CompareView, compareHref, letterOf } from "./view";

type Props = { first: ComparedRun; comparisons: readonly TrackComparison[]; view: CompareView };

function Answer({ row }: { row: TaskRow }): ReactNode {
  const failed = row.status === "failed";
  return (
    <td className="min-w-44 align-top">
      <div className="flex gap-1.5">
        <span role="img" aria-label={failed ? "wrong" : "right"} className={failed ? "text-bad" : "text-good"}>
          {failed ? "✗" : "✓"}
        </span>
        <span className="literal line-clamp-3">{row.answer}</span>
      </div>
    </td>
  );
}

/** The tasks that only one of two runs got right, each leading to both traces side by side. */
export async function Disagreements({ first, comparisons, view }: Props): Promise<ReactNode> {
  const comparison = comparisons.find(({ track }) => track.id === view.track) ?? comparisons[0];
  const second = (comparison?.matchups.find(({ run }) => run.id === view.with) ?? comparison?.matchups[0])?.run;
  if (!comparison || !second) return null;
  const { ability, winner = "first", page = 1 } = view;
  const track = comparison.track.id;
  const found = await disagreements(first, second, { track, ability, winner, page });
  if (!found) return <p className="text-muted">A hidden key graded these runs, so their tasks are not shown.</p>;
  const letter = letterOf(view, second.id);
  const sides = (["first", "second"] as const).map((side) => ({
    href: compareHref(view, { winner: side }),
    label: `Only ${side === "first" ? "A" : letter} right (${formatCount(found.counts[side])})`,
    current: side === winner,
  }));
  const scope = [comparison.track.name, ability && abilityName(comparison.benchmark, ability)]
    .filter(Boolean)
    .join(", ");
  return (
    <Section
      id="tasks"
      title={`Where A and ${letter} disagree: ${scope}`}
      description="By each run's verdicts or, without them, its scores. Choose a row above to list another track, ability or run."
      actions={<Switch label="Who was right" tabs={sides} />}
    >
      {found.rows.length === 0 ? (
        <EmptyState title="No such task" />
      ) : (
        <TableCard label="Tasks that only one run got right">
          <thead>
            <tr>
              <th className="w-1/3">Task</th>
              <th className="w-1/6">Gold</th>
              <th className="w-1/4">A</th>
              <th className="w-1/4">{letter}</th>
            </tr>
          </thead>
          <tbody>
            {found.rows.map(([a, b]) => {
              const [lost, loser, other] = winner === "first" ? [b, second, first] : [a, first, second];
              const href = paths.task(loser.id, lost.id, { track, trial: lost.trial || null, with: other.id });
              return (
                <tr key={a.id}>
                  <td className="min-w-56 align-top">
                    <Link href={href} className="link literal line-clamp-3">
                      {a.question ?? a.id}
                    </Link>
                    {a.question && <span className="text-muted text-xs wrap-anywhere">{a.id}</span>}
                  </td>
                  <td className="min-w-32 align-top">
                    <span className="literal line-clamp-3">{a.gold ?? <Absent />}</span>
                  </td>
                  <Answer row={a} />
                  <Answer row={b} />
                </tr>
              );
            })}
          </tbody>
        </TableCard>
      )}
      {found.counts[winner] > 0 && (
        <Pager
          page={page}
          size={DISAGREEMENTS_A_PAGE}
          total={found.counts[winner]}
          hrefOf={(to) => `${compareHref(view, { page: to })}#tasks`}
        />
      )}
    </Section>
  );
}
