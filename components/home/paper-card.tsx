import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { SyntheticMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import type { BenchmarkListing } from "@/lib/site/queries/board-directory";
import type { TellingTrace } from "@/lib/site/queries/showcases";

export function PaperCard({
  listing: { benchmark, tracks, runs, published },
  trace,
}: {
  listing: BenchmarkListing;
  trace?: TellingTrace;
}): ReactNode {
  return (
    <article className="card flex flex-col">
      <div className="flex-1 space-y-3 p-5">
        <div className="space-y-1">
          <h2 className="font-semibold text-lg">
            <Link href={paths.benchmark(benchmark.id)} className="hover:text-accent hover:underline">
              {benchmark.name}
            </Link>
          </h2>
          <p className="text-muted">{benchmark.description}</p>
        </div>
        <ul className="flex flex-wrap gap-1.5">
          {tracks.map(({ track }) => (
            <li key={track.id}>
              <Link
                href={paths.board(benchmark.id, track.id)}
                className="block rounded-md bg-sunken px-2 py-1 font-medium text-xs hover:text-accent"
              >
                {track.name}
              </Link>
            </li>
          ))}
        </ul>
        <p className="text-muted text-xs">
          {runs > 0 && `${countOf(runs, "run")} · `}
          {countOf(published, "published figure")}
        </p>
      </div>
      {trace && (
        <div className="flex items-center justify-between gap-3 border-t px-5 py-3">
          <Link
            href={paths.task(trace.run, trace.task.id, {
              track: trace.task.track,
              trial: trace.task.trial || undefined,
            })}
            className="link font-medium"
          >
            {trace.invitation}
          </Link>
          <SyntheticMark />
        </div>
      )}
    </article>
  );
}
