import type { ReactNode } from "react";
import { KeepFresh } from "@/components/judge/keep-fresh";
import { Callout } from "@/components/ui/callout";
import { formatDate, formatInterval, formatWithUnit } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { SyntheticMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import {
  type Cohort,
  describeJudge,
  type Floor,
  lengthCorrelation,
  MATCH,
  rewardsBrevity,
  SERVER_JUDGE,
  sameJudge,
  UPLOADED_JUDGE,
} from "@/lib/core/boards";
import { nameAlone } from "@/lib/core/parameters";
import type { SiteBoard } from "@/lib/site/queries/board";
import { type BoardView, boardHref, UNSORTED } from "./address";
import { removedNote, rescoringNote } from "./row-text";

type Props = { board: SiteBoard; view: BoardView };

export function SnapshotNotice({ board, view }: Props): ReactNode {
  if (!board.snapshot) return null;
  const { takenAt, removed } = board.snapshot;
  const today = (
    <Link href={boardHref(board, view, { at: null })} className="button">
      See it today
    </Link>
  );
  return (
    <Callout tone="accent" title={`The board as it stood on ${formatDate(takenAt)}`} actions={today}>
      This page's address is a permanent link. {removedNote(removed)}
    </Callout>
  );
}

/** While runs are scored again, the board says so and keeps itself up to date. */
export function RescoringNotice({ board, keyVersion }: { board: SiteBoard; keyVersion: number | null }): ReactNode {
  if (board.rescoring === 0) return null;
  const change = keyVersion !== null && (
    <Link href={paths.keyVersion(board.benchmark.id, keyVersion)} className="button">
      See what key version {keyVersion} changed
    </Link>
  );
  const isSplit = board.cohorts.some(({ rows }) => rows[0]?.contender.keyVersion !== keyVersion);
  return (
    <Callout tone="warn" title="Scoring is under way" actions={isSplit && change}>
      {rescoringNote(board.rescoring)}
      <KeepFresh />
    </Callout>
  );
}

export function BrevityNotice({ board, view }: Props): ReactNode {
  if (!rewardsBrevity(board) || board.cohorts.length === 0) return null;
  const found = lengthCorrelation(board.cohorts[0]?.rows ?? [], board.ability);
  const remedies = board.metrics
    .filter(({ id }) => [MATCH, UPLOADED_JUDGE, SERVER_JUDGE].includes(id))
    .map(({ id, name }) => (
      <Link key={id} href={boardHref(board, view, { ...UNSORTED, metric: id })} className="button">
        See by {name.toLowerCase()}
      </Link>
    ));
  return (
    <Callout
      tone="warn"
      title={`${board.metric.name} rewards short answers, so first place need not be the best memory`}
      actions={remedies.length > 0 && remedies}
    >
      A right answer in a full sentence scores less than the same answer in three words.
      {found &&
        ` Over the ${found.runs} ranked runs here, its rank correlation with answer length is ${found.value.toFixed(2).replace("-", "−")}.`}
    </Callout>
  );
}

/** On a judged metric, the floors of the cohort's own judge. On any other, those of every judge in its columns. */
export function floorsFor({ floors, metric }: SiteBoard, { judge }: Cohort): Floor[] {
  if (!judge) return floors;
  return floors.filter((floor) => floor.metric === metric && sameJudge(floor.judge, judge));
}

export function Floors({ floors }: { floors: readonly Floor[] }): ReactNode {
  return floors.map(({ contender, metric, judge, figure }) => (
    <p key={contender.run + metric.id} className="wrap-anywhere">
      <strong className="font-semibold">False-accept floor: {formatWithUnit(figure.value, metric)}</strong>{" "}
      <span className="text-muted">
        ({formatInterval(figure, metric)}). That is what {describeJudge(judge)} gave to{" "}
        <Link href={paths.run(contender.run)} className="link">
          {nameAlone(contender)}
        </Link>
        , whose answers are wrong on purpose.
      </span>{" "}
      {contender.synthetic && <SyntheticMark />}
    </p>
  ));
}
