import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import type { BenchmarkListing } from "@/lib/site/queries/board-directory";

type Props = {
  listing: BenchmarkListing;
  /** Puts the boards that hold nothing on one line, where many benchmarks share a page. */
  foldsEmpty?: boolean;
};

/** A benchmark's boards, with how much each holds. */
export function TrackList({ listing: { benchmark, tracks }, foldsEmpty = false }: Props): ReactNode {
  const empty = tracks.filter(({ runs, published }) => !runs && !published);
  const folded = foldsEmpty && empty.length > 1 ? empty : [];
  return (
    <ul className="card divide-y">
      {tracks
        .filter((listing) => !folded.includes(listing))
        .map(({ track, runs, published }) => {
          const counts = [runs && countOf(runs, "run"), published && countOf(published, "published figure")];
          return (
            <li
              key={track.id}
              className="relative grid gap-x-6 px-4 py-2.5 hover:bg-sunken/60 md:grid-cols-[12rem_1fr_auto]"
            >
              <Link
                href={paths.board(benchmark.id, track.id)}
                className="font-medium wrap-anywhere after:absolute after:inset-0"
              >
                {track.name}
              </Link>
              <p className="text-muted">{track.description}</p>
              <p className={runs || published ? "tabular-nums" : "text-muted"}>
                {counts.filter(Boolean).join(" · ") || "Empty"}
              </p>
            </li>
          );
        })}
      {folded.length > 0 && (
        <li className="flex flex-wrap gap-x-5 gap-y-1 px-4 py-2.5">
          {folded.map(({ track }) => (
            <Link
              key={track.id}
              href={paths.board(benchmark.id, track.id)}
              className="font-medium wrap-anywhere hover:underline"
            >
              {track.name}
            </Link>
          ))}
          <span className="text-muted md:ml-auto">Empty</span>
        </li>
      )}
    </ul>
  );
}
