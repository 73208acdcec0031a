import clsx from "clsx";
import type { ReactNode } from "react";
import { toneOfDifference } from "@/components/board/cells";
import { domainOf } from "@/components/board/cohort-table";
import { Callout } from "@/components/ui/callout";
import { formatCount, formatInterval, formatSigned, formatValue } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { TrustMark } from "@/components/ui/marks";
import { Section } from "@/components/ui/section";
import { TableCard } from "@/components/ui/table-card";
import { Switch } from "@/components/ui/tabs";
import { Term } from "@/components/ui/term";
import { Whisker } from "@/components/ui/whisker";
import { abilityName, type Metric } from "@/lib/core/benchmarks";
import type { Estimate } from "@/lib/core/bundle";
import { isIdentical } from "@/lib/core/stats";
import type { Matchup, TrackComparison } from "@/lib/site/queries/comparison";
import { type CompareView, compareHref, letterOf } from "./view";

type Props = { comparison: TrackComparison; view: CompareView };

function readingOf(difference: Estimate, { direction, name }: Metric, letter: string): string {
  const { low, high } = difference;
  if (low === null || high === null) return "Too few clusters";
  if (isIdentical(difference)) return "Identical on every task";
  if (low <= 0 && high >= 0) return "No clear difference";
  if (direction === "neither") return `${low > 0 ? "A" : letter} is higher`;
  return `${low > 0 === (direction === "higher") ? "A" : letter} leads on ${name}`;
}

function MatchupTable({ comparison, view, matchup }: Props & { matchup: Matchup }): ReactNode {
  const { benchmark, track, metric } = comparison;
  const { run, differences, confounds, sameTasks, trust } = matchup;
  const letter = letterOf(view, run.id);
  if (differences.length === 0)
    return (
      <Callout>
        A and {letter} have no tasks in common that {metric.name} can be shown on.
      </Callout>
    );
  const ranking = (ability?: string): number =>
    ability ? benchmark.abilities.findIndex(({ id }) => id === ability) : -2;
  const rows =
    differences.length === 2
      ? differences.slice(0, 1)
      : differences.toSorted((a, b) => ranking(a.ability) - ranking(b.ability));
  const domain = domainOf([{ value: 0, low: 0, high: 0 }, ...rows.map(({ difference }) => difference)]);
  return (
    <div className="space-y-2">
      {confounds.length > 0 && (
        <Callout tone="warn" title={`More than memory may set A and ${letter} apart`}>
          {confounds.join(" ")}
        </Callout>
      )}
      <TableCard label={`${track.name}: A against ${letter}`}>
        <thead>
          <tr>
            <th className="w-1/4">
              {metric.name} <TrustMark trust={trust} />
            </th>
            {["Tasks", "A", letter, `A − ${letter}`].map((heading) => (
              <th key={heading} className="w-24 text-right">
                {heading}
              </th>
            ))}
            <th>
              <Term name="interval">95% interval</Term>
            </th>
            <th className="w-44">Reading</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ ability, first, second, difference }) => (
            <tr key={ability ?? ""}>
              <th scope="row" className={clsx("whitespace-nowrap", ability && "pl-8! font-normal!")}>
                <Link
                  href={`${compareHref(view, { track: track.id, with: run.id, ability })}#tasks`}
                  className="hover:underline"
                >
                  {ability ? abilityName(benchmark, ability) : sameTasks ? "All tasks" : "On shared tasks"}
                </Link>
              </th>
              <td className="text-right text-muted">{formatCount(difference.n)}</td>
              <td className="text-right">{formatValue(first, metric)}</td>
              <td className="text-right">{formatValue(second, metric)}</td>
              <td className="text-right font-semibold">{formatSigned(difference.value, metric)}</td>
              <td>
                <div className="flex items-center gap-3 whitespace-nowrap text-muted text-xs">
                  <Whisker estimate={difference} domain={domain} reference={0} className="w-48 text-accent" />
                  {formatInterval(difference, metric, formatSigned)}
                </div>
              </td>
              <td
                className={clsx(
                  "whitespace-nowrap",
                  toneOfDifference(difference, metric) === "text-muted" ? "text-muted" : "font-medium",
                )}
              >
                {readingOf(difference, metric, letter)}
              </td>
            </tr>
          ))}
        </tbody>
      </TableCard>
    </div>
  );
}

export function TrackDifferences({ comparison, view }: Props): ReactNode {
  const { track, metric, metrics, matchups } = comparison;
  const tabs = metrics.map(({ id, name }) => ({
    href: compareHref(view, { metric: id }),
    label: name,
    current: id === metric.id,
  }));
  return (
    <Section title={track.name} actions={tabs.length > 1 && <Switch label={`Metric of ${track.name}`} tabs={tabs} />}>
      {matchups.map((matchup) => (
        <MatchupTable key={matchup.run.id} comparison={comparison} view={view} matchup={matchup} />
      ))}
    </Section>
  );
}
