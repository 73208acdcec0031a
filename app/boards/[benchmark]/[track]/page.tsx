import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { BoardView } from "@/components/board/address";
import { BoardCharts } from "@/components/board/board-charts";
import { BoardControls } from "@/components/board/board-controls";
import { BoardHeader } from "@/components/board/board-header";
import { BoardLead } from "@/components/board/board-lead";
import { BrevityNotice, RescoringNotice, SnapshotNotice } from "@/components/board/board-notices";
import { BoardTables } from "@/components/board/board-tables";
import { NoRuns } from "@/components/board/no-runs";
import { PublishedFigures } from "@/components/board/published-figures";
import { TakeAway } from "@/components/board/take-away";
import { MissingKey } from "@/components/keys/missing-key";
import { trackName } from "@/lib/core/benchmarks";
import { type Board, narrowed, rowsOf } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import { hasRescoredFigure } from "@/lib/core/bundle";
import { currentViewer, type PageProps, viewState } from "@/lib/site/http/page";
import { type BoardAddress, findBoard, keyVersionOn, shownBenchmarks } from "@/lib/site/queries/board";
import { tracksOf } from "@/lib/site/queries/board-directory";

const isRescored = memoized((board: Board) =>
  rowsOf(board).some(({ contender }) => hasRescoredFigure(contender.report)),
);

async function addressOf({ params }: PageProps<BoardAddress>): Promise<BoardAddress> {
  const { benchmark, track } = await params;
  return { benchmark: decodeURIComponent(benchmark), track: decodeURIComponent(track) };
}

export async function generateMetadata(props: PageProps<BoardAddress>): Promise<Metadata> {
  const address = await addressOf(props);
  const benchmark = (await shownBenchmarks()).find(({ id }) => id === address.benchmark);
  return { title: benchmark && `${benchmark.name}: ${trackName(benchmark, address.track)}` };
}

export default async function BoardPage(props: PageProps<BoardAddress>): Promise<ReactNode> {
  const viewer = await currentViewer();
  const view = viewState(BoardView, await props.searchParams);
  const whole = (await findBoard(viewer, await addressOf(props), view)) ?? notFound();
  const { benchmark, track } = whole;
  const board = narrowed(whole, view);
  const isEmpty = rowsOf(whole).length === 0;
  const keyVersion = await keyVersionOn(benchmark, track);
  // On an empty board it matters only to those who could upload a run or add a key. In `memboard view`, nobody can.
  const tellsOfKey = isEmpty ? viewer.user !== null : !isRescored(whole);
  const lacksKey = keyVersion === null && track.id !== benchmark.borrowingTrack;
  const missingKey = lacksKey && tellsOfKey && <MissingKey benchmark={benchmark} viewer={viewer} />;
  return (
    <>
      <BoardHeader
        benchmark={benchmark}
        track={track}
        tracks={tracksOf(benchmark, [track.id])}
        site={await shownBenchmarks()}
      />
      <SnapshotNotice board={whole} view={view} />
      {isEmpty ? (
        <>
          <PublishedFigures board={whole} view={view} />
          <NoRuns />
          {missingKey}
        </>
      ) : (
        <>
          <RescoringNotice board={whole} keyVersion={keyVersion} />
          <BoardLead board={whole} view={view} />
          {missingKey}
          <BrevityNotice board={whole} view={view} />
          <BoardControls board={whole} view={view} />
          <BoardTables board={board} view={view} />
          <BoardCharts board={board} view={view} />
          <TakeAway board={board} view={view} viewerId={viewer.user?.id} />
          <PublishedFigures board={whole} view={view} />
        </>
      )}
    </>
  );
}
