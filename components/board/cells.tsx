import clsx from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { formatCount, formatInterval, formatSigned, formatValue } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Absent, SyntheticMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { Term } from "@/components/ui/term";
import type { Metric } from "@/lib/core/benchmarks";
import { BASELINE_NAMES, type Contender, describeJudge, judgeOf, type Row, type UnrankedCode } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import type { Estimate } from "@/lib/core/bundle";
import { nameAlone } from "@/lib/core/parameters";
import type { SiteBoard } from "@/lib/site/queries/board";
import { scopeOf } from "./address";
import { type FigureColumn, formatRank } from "./columns";
import { LENGTH_NOTE } from "./row-text";

/** Behind a permanent link, every link leads to the scoring that the board was made of. */
export const pinnedOn = (board: Pick<SiteBoard, "snapshot">, contender: Contender): { scoring?: string } =>
  board.snapshot ? { scoring: contender.scoring } : {};

function LengthMark({ shown }: { shown: boolean }): ReactNode {
  if (!shown) return null;
  return (
    <span role="img" aria-label="answer lengths differ" title={LENGTH_NOTE} className="ml-0.5 font-normal text-warn">
      †
    </span>
  );
}

const REASONS: Partial<Record<UnrankedCode, string>> = {
  incomplete: "partial",
  finding: "error",
  control: "control",
  "implausible-verdicts": "implausible",
};

export function RankCell({ row: { contender, ranking, unranked } }: { row: Row }): ReactNode {
  if (!ranking) {
    const word = unranked && REASONS[unranked.code];
    if (!word) return <Absent reason={`No rank. ${unranked?.message}`} />;
    return (
      <span className="text-muted text-xs">
        <Term meaning={`No rank. ${unranked.message}`}>{word}</Term>
      </span>
    );
  }
  return (
    <span className="whitespace-nowrap font-semibold">
      {!contender.isPublic && <span className="block font-normal text-muted text-xs">would be</span>}
      {formatRank(ranking.rank)}
      <LengthMark shown={ranking.lengthsDiffer} />
    </span>
  );
}

/** What all rows of a table have in common. Its heading says it once. */
export type Shared = { reasoner: string | null; synthetic: boolean };

export const sharedBy = memoized((rows: readonly Row[]): Shared => {
  const reasoners = new Set(rows.map(({ contender }) => contender.reasoner));
  const [reasoner = null] = rows.length > 1 && reasoners.size === 1 ? reasoners : [];
  return { reasoner, synthetic: rows.length > 1 && rows.every(({ contender }) => contender.synthetic) };
});

type SystemProps = { contender: Contender; name: string; href?: string; shared?: Shared };

export function SystemCell({ contender, name, href = paths.run(contender.run), shared }: SystemProps): ReactNode {
  const details = [!shared?.reasoner && contender.reasoner, contender.organization].filter(Boolean).join(" · ");
  return (
    <div className="min-w-30 max-w-72 sm:min-w-44">
      <div className="flex flex-wrap items-center gap-x-1.5">
        <Link href={href} className="line-clamp-3 font-medium wrap-anywhere hover:underline">
          {name}
        </Link>
        {contender.synthetic && !shared?.synthetic && <SyntheticMark />}
        {!contender.isPublic && <Badge tone="accent">private</Badge>}
        {contender.baseline && <Badge>{BASELINE_NAMES[contender.baseline]} baseline</Badge>}
      </div>
      {details && <div className="line-clamp-1 font-normal text-muted text-xs wrap-anywhere">{details}</div>}
    </div>
  );
}

/** Coloured only where the interval leaves out zero and the metric has a better direction. */
function toneOfDifference({ low, high }: Estimate, { direction }: Metric): string {
  if (low === null || high === null || direction === "neither" || (low <= 0 && high >= 0)) return "text-muted";
  return low > 0 === (direction === "higher") ? "text-good" : "text-bad";
}

type Props = { board: SiteBoard; column: FigureColumn; row: Row; showTrust: boolean };

/** A score leads to the tasks that its run failed, and a gain to the comparison behind it. */
export function FigureCell({ board, column, row, showTrust }: Props): ReactNode {
  const { contender } = row;
  const { metric, ability } = column;
  const cell = column.cell(row);
  if (cell && column.role === "parameter" && cell.kind === "fact")
    return <span className="ml-auto line-clamp-2 w-max max-w-48 wrap-anywhere">{cell.text}</span>;
  if (cell?.kind === "fact") return cell.text;
  if (!cell || !metric) return <Absent reason={column.role === "gain" ? "no baseline" : undefined} />;
  const track = board.track.id;
  if (cell.kind === "gain") {
    const { baseline, value, lengthsDiffer } = cell.figure;
    return (
      <Link
        href={paths.compare([baseline.run, contender.run], scopeOf(board))}
        title={`Over ${nameAlone(baseline)}`}
        className="group block whitespace-nowrap"
      >
        <span className={clsx("font-medium group-hover:underline", toneOfDifference(cell.figure, metric))}>
          {formatSigned(value, metric)}
        </span>
        <LengthMark shown={lengthsDiffer} />
        <span className="block text-muted text-xs">{formatInterval(cell.figure, metric, formatSigned)}</span>
      </Link>
    );
  }
  const { figure, trust, caveat } = cell;
  const judge = judgeOf(contender, { track: board.track, metric });
  const title = `${formatInterval(figure, metric)}, n = ${formatCount(figure.n)}, ${trust}${judge ? `, by ${describeJudge(judge)}` : ""}`;
  const href = paths.tasks(contender.run, { track, ability, status: "failed", ...pinnedOn(board, contender) });
  const text = formatValue(figure.value, metric);
  return (
    <>
      {contender.canSeeTasks ? (
        <Link href={href} title={title} className="hover:text-accent hover:underline">
          {text}
        </Link>
      ) : (
        <span title={title}>{text}</span>
      )}
      {caveat && <span className="block whitespace-nowrap font-normal text-muted text-xs">{caveat}</span>}
      {showTrust && <span className="block font-normal text-xs">{trust}</span>}
    </>
  );
}
