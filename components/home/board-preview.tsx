import type { ReactNode } from "react";
import { formatRank } from "@/components/board/columns";
import { countOf, formatValue, formatWithUnit } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { SyntheticMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { Whisker } from "@/components/ui/whisker";
import type { Benchmark } from "@/lib/core/benchmarks";
import type { TrackListing } from "@/lib/site/queries/board-directory";

/** The first rows of a board. */
export function BoardPreview({
  benchmark,
  listing: { track, metric, runs, top, rewardsBrevity },
}: {
  benchmark: Benchmark;
  listing: TrackListing;
}): ReactNode {
  const usual = top[0]?.trust;
  return (
    <article className="card overflow-hidden">
      <div className="space-y-0.5 px-4 py-3">
        <h3 className="flex items-center justify-between gap-2 font-semibold">
          <Link href={paths.board(benchmark.id, track.id)} className="hover:text-accent hover:underline">
            <span className="font-normal text-muted">{benchmark.name} /</span> {track.name}
          </Link>
          {(benchmark.synthetic || top.some(({ synthetic }) => synthetic)) && <SyntheticMark />}
        </h3>
        <p className="text-muted text-xs">
          {countOf(runs, "run")}, by {metric.name}
          {metric.unit === "percent" && " in %"}
          {rewardsBrevity && ", which favours short answers"}
          {usual && `, ${usual}`}
        </p>
      </div>
      {top.length === 0 && <p className="border-t px-4 py-2 text-muted">None is complete enough to rank yet.</p>}
      <ol>
        {top.map(({ run, name, figure, ranking, answerWords, falseAbstentions, trust }) => (
          <li key={run} className="flex items-center gap-3 border-t px-4 py-2">
            <span className="w-10 shrink-0 text-muted tabular-nums">{ranking && formatRank(ranking.rank)}</span>
            <div className="min-w-0 flex-1">
              <Link href={paths.run(run)} className="block truncate font-medium hover:text-accent hover:underline">
                {name}
              </Link>
              <p className="truncate text-muted text-xs">
                {[
                  rewardsBrevity && answerWords !== null && countOf(Math.round(answerWords), "word"),
                  falseAbstentions !== null &&
                    `${formatWithUnit(falseAbstentions, { unit: "percent" })} false abstentions`,
                  trust !== usual && trust,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </p>
            </div>
            {metric.range && (
              <Whisker estimate={figure} domain={metric.range} className="w-16 shrink-0 text-accent sm:w-20" />
            )}
            <span className="w-10 shrink-0 text-right font-medium tabular-nums">
              {formatValue(figure.value, metric)}
            </span>
          </li>
        ))}
      </ol>
    </article>
  );
}
