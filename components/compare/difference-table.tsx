import clsx from "clsx";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { formatCount, formatInterval, formatSigned, formatValue } from "@/components/ui/format";
import { OptionalLink } from "@/components/ui/link";
import { TrustMark } from "@/components/ui/marks";
import { TableCard } from "@/components/ui/table-card";
import { Term } from "@/components/ui/term";
import { domainOf, Whisker } from "@/components/ui/whisker";
import { abilityName, abilityOrder, type Benchmark, metricsOf, trackOf } from "@/lib/core/benchmarks";
import { describeReading, type RunComparison, type TrackComparison } from "@/lib/core/comparison";
import { differOnlyInSeed } from "@/lib/core/parameters";

type Props = {
  benchmark: Benchmark;
  comparison: RunComparison;
  compared: TrackComparison;
  /** What the new run goes by. The reference is A. */
  letter: string;
  /** The ability that the reader came for. Its row is marked. */
  chosen?: string;
  hrefOf?: (ability: string | undefined) => string;
};

const MOST_ABILITIES = 50;
const TONES: Partial<Record<TrackComparison["reading"], string>> = {
  better: "font-medium text-good",
  worse: "font-medium text-bad",
};

/** One run minus the reference on a track, and on each of its abilities. */
export function DifferenceTable({ benchmark, comparison, compared, letter, chosen, hrefOf }: Props): ReactNode {
  const track = trackOf(benchmark, compared.track);
  const metric =
    track &&
    metricsOf(benchmark, track, [{ metrics: { [compared.metric]: true } }]).find(({ id }) => id === compared.metric);
  if (!track || !metric) return null;
  const isNoise = differOnlyInSeed(comparison.reference, comparison.run, comparison.parameters);
  const order = abilityOrder(benchmark);
  const abilities = Object.entries(compared.abilities).sort(([a], [b]) => order(a, b));
  const rows = [[undefined, compared] as const, ...(abilities.length > 1 ? abilities.slice(0, MOST_ABILITIES) : [])];
  const domain = domainOf([{ value: 0, low: 0, high: 0 }, ...rows.map(([, { difference }]) => difference)]);
  const readingOf = (reading: TrackComparison["reading"]): ReactNode => (
    <span className={(!isNoise && TONES[reading]) || "text-muted"}>{describeReading(reading, letter, isNoise)}</span>
  );
  return (
    <div className="space-y-2">
      {compared.confounds.length > 0 && (
        <Callout tone="warn" title={`More than memory may set A and ${letter} apart`}>
          {compared.confounds.join(" ")}
        </Callout>
      )}
      <TableCard label={`${track.name}: ${letter} against A`}>
        <thead>
          <tr>
            <th className="w-1/4 max-sm:whitespace-normal!">
              {metric.name} <TrustMark trust={compared.trust} />
            </th>
            {["Tasks", "A", letter, `${letter} − A`].map((heading, at) => (
              <th key={heading} className={clsx("w-24 text-right", at === 0 && "max-sm:hidden")}>
                {heading}
              </th>
            ))}
            <th className="max-sm:hidden">
              <Term name="interval">95% interval</Term>
            </th>
            <th className="w-44 max-sm:hidden">Reading</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([ability, { reference, value, difference, reading }]) => (
            <tr
              key={ability ?? ""}
              aria-current={ability !== undefined && ability === chosen}
              className="aria-[current=true]:bg-accent-soft/50"
            >
              <th scope="row" className={clsx("sm:whitespace-nowrap", ability && "font-normal! sm:pl-8!")}>
                <OptionalLink href={hrefOf?.(ability)} className="hover:underline">
                  {ability ? abilityName(benchmark, ability) : compared.sameTasks ? "All tasks" : "On shared tasks"}
                </OptionalLink>
              </th>
              <td className="text-right text-muted max-sm:hidden">{formatCount(difference.n)}</td>
              <td className="text-right">{formatValue(reference, metric)}</td>
              <td className="text-right">{formatValue(value, metric)}</td>
              <td className="text-right">
                <span className="font-semibold">{formatSigned(difference.value, metric)}</span>
                <span className="block min-w-24 text-muted text-xs sm:hidden">
                  {difference.low !== null && reading !== "identical" && (
                    <span className="block whitespace-nowrap">{formatInterval(difference, metric, formatSigned)}</span>
                  )}
                  {readingOf(reading)}
                </span>
              </td>
              <td className="max-sm:hidden">
                <div className="flex items-center gap-3 whitespace-nowrap text-muted text-xs">
                  <Whisker estimate={difference} domain={domain} reference={0} className="w-48 text-accent" />
                  {difference.low !== null &&
                    reading !== "identical" &&
                    formatInterval(difference, metric, formatSigned)}
                </div>
              </td>
              <td className="whitespace-nowrap max-sm:hidden">{readingOf(reading)}</td>
            </tr>
          ))}
        </tbody>
      </TableCard>
    </div>
  );
}
