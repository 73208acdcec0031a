import type { ReactNode } from "react";
import { formatCount } from "@/components/ui/format";
import { OptionalLink } from "@/components/ui/link";
import { TableCard } from "@/components/ui/table-card";
import { Term } from "@/components/ui/term";
import { abilityName, abilityOrder, type Benchmark } from "@/lib/core/benchmarks";
import type { Funnel, Stage } from "@/lib/core/bundle";
import { costliestStep, stepsOf } from "@/lib/core/funnel";
import { formatCost } from "./funnel-bars";
import { STAGES } from "./kinds";

type Props = { benchmark: Benchmark; funnel: Funnel; hrefOf?: (stage: Stage, ability: string) => string };

const MOST_ROWS = 50;

/** What each stage costs each ability, in that ability's own points. */
export function FunnelTable({ benchmark, funnel, hrefOf }: Props): ReactNode {
  const order = abilityOrder(benchmark);
  const abilities = Object.entries(funnel.abilities)
    .filter(([, { told }]) => told > 0)
    .sort(([a], [b]) => order(a, b));
  if (abilities.length < 2) return null;
  const stages = stepsOf(funnel).map(({ stage }) => stage);
  return (
    <TableCard label="Points lost at each stage, by ability">
      <thead>
        <tr>
          <th className="max-sm:whitespace-normal!">Points lost, by ability</th>
          <th className="text-right max-sm:hidden">Tasks told</th>
          {stages.map((stage) => (
            <th key={stage} className="text-right">
              <Term meaning={STAGES[stage].meaning} more="/docs/failures#the-funnel">
                {STAGES[stage].name}
              </Term>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {abilities.slice(0, MOST_ROWS).map(([ability, figures]) => {
          const [name, steps, costliest] = [abilityName(benchmark, ability), stepsOf(figures), costliestStep(figures)];
          return (
            <tr key={ability}>
              <th scope="row" className="whitespace-nowrap">
                {name}
              </th>
              <td className="text-right text-muted max-sm:hidden">{formatCount(figures.told)}</td>
              {stages.map((stage) => {
                const { lost = 0, cost = null } = steps.find((step) => step.stage === stage) ?? {};
                return (
                  <td
                    key={stage}
                    className={`text-right ${stage === costliest?.stage ? "bg-accent/16 font-semibold" : ""}`}
                  >
                    {lost ? (
                      <OptionalLink
                        href={hrefOf?.(stage, ability)}
                        title={`${formatCount(lost)} lost in ${name}`}
                        className="-mx-2 -my-2 block px-2 py-2 hover:underline"
                      >
                        {formatCost(cost)}
                      </OptionalLink>
                    ) : (
                      <span className="text-muted">{formatCost(cost)}</span>
                    )}
                  </td>
                );
              })}
            </tr>
          );
        })}
      </tbody>
    </TableCard>
  );
}
