import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { BoardHeader } from "@/components/board/board-header";
import { HeatMap, HeatMapView } from "@/components/board/heat-map";
import { NoRuns } from "@/components/board/no-runs";
import { TrackList } from "@/components/board/track-list";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { currentViewer, type PageProps, viewState } from "@/lib/site/http/page";
import { shownBenchmarks } from "@/lib/site/queries/board";
import { boardDirectory, tracksOf } from "@/lib/site/queries/board-directory";
import { boardsOf } from "@/lib/site/queries/board-overviews";

type Props = PageProps<{ benchmark: string }>;

const listingOf = cache(async (id: string) =>
  (await boardDirectory(0)).find(({ benchmark }) => benchmark.id === decodeURIComponent(id)),
);

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await listingOf((await params).benchmark))?.benchmark.name };
}

export default async function BenchmarkPage({ params, searchParams }: Props): Promise<ReactNode> {
  const viewer = await currentViewer();
  const listing = (await listingOf((await params).benchmark)) ?? notFound();
  const { benchmark } = listing;
  const tracks = tracksOf(
    benchmark,
    listing.tracks.map(({ track }) => track.id),
  );
  const boards = await boardsOf(viewer, benchmark, tracks);
  return (
    <>
      <BoardHeader benchmark={benchmark} tracks={tracks} site={await shownBenchmarks()} />
      {boards.length > 0 && (
        <HeatMap
          label="Systems by track and ability"
          boards={boards}
          across="tracks"
          view={viewState(HeatMapView, await searchParams)}
          hrefOf={(query) => paths.benchmark(benchmark.id, query)}
        />
      )}
      <Section title="Tracks">
        <TrackList listing={listing} />
      </Section>
      {boards.length === 0 && <NoRuns />}
    </>
  );
}
