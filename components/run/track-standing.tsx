import type { ReactNode } from "react";
import { formatRank } from "@/components/board/columns";
import { formatInterval, formatSigned } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import { Term } from "@/components/ui/term";
import { BASELINE_NAMES } from "@/lib/core/boards";
import { nameAlone } from "@/lib/core/parameters";
import type { Standing } from "@/lib/site/queries/standing";

type Props = { run: string; benchmark: string; standing: Standing };

/** A run's rank on one track, and its gain over each kind of baseline. */
export function TrackStanding({
  run,
  benchmark,
  standing: { track, metric, hasBoard, ranking, unranked, provisional, gains },
}: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-5 gap-y-1">
      {gains[metric.id]?.map((gain) => (
        <span key={gain.baseline.run}>
          <Term name="gain">Gain</Term>{" "}
          <Link
            href={paths.compare([gain.baseline.run, run], { track: track.id, metric: metric.id })}
            title={`Over ${nameAlone(gain.baseline)}`}
            className="link font-semibold tabular-nums"
          >
            {formatSigned(gain.value, metric)}
          </Link>{" "}
          <span className="text-muted">
            ({formatInterval(gain, metric, formatSigned)}) over {BASELINE_NAMES[gain.baseline.kind]}
            {gain.lengthsDiffer && ", whose answers differ over twofold in length"}
          </span>
        </span>
      ))}
      {ranking ? (
        <span>
          <Term name="rank">{provisional ? "Would rank" : "Rank"}</Term>{" "}
          <span className="font-semibold tabular-nums">{formatRank(ranking.rank)}</span>{" "}
          <span className="text-muted">of {ranking.of}</span>
        </span>
      ) : (
        <span className="text-muted">
          <Term meaning={unranked?.message}>No rank</Term>
        </span>
      )}
      {hasBoard && (
        <Link href={paths.board(benchmark, track.id)} className="button">
          See the board
        </Link>
      )}
    </div>
  );
}
