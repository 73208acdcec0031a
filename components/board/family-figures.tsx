import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { TrustMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import type { Benchmark, Family } from "@/lib/core/benchmarks";
import { publishedIn } from "@/lib/core/boards/families";
import { publishedOf } from "./published-grid";
import { GridTable, Sources } from "./published-table";

/** The main published table of each track that tests a family. */
export function FamilyFigures({ family, benchmarks }: { family: Family; benchmarks: readonly Benchmark[] }): ReactNode {
  const tables = benchmarks.flatMap((benchmark) =>
    benchmark.tracks.flatMap((track) => {
      const published = publishedOf(
        { ...benchmark, published: publishedIn(family, benchmark, track) },
        track,
        undefined,
      );
      const grid = published?.grids[0];
      return grid ? { benchmark, track, published, grid } : [];
    }),
  );
  if (tables.length === 0) return null;
  const sources = [
    ...new Map(tables.flatMap(({ published }) => published.sources.map((one) => [one.source, one]))).values(),
  ];
  const title = (
    <>
      Published figures <TrustMark trust="reported" />
    </>
  );
  return (
    <Section title={title} description="As their sources give them. This site has not checked them.">
      {tables.map(({ benchmark, track, published, grid }) => (
        <div key={`${benchmark.id} ${track.id}`} className="space-y-2 pb-2">
          <h3 className="font-semibold">
            <Link href={`${paths.board(benchmark.id, track.id)}#published`} className="link">
              {benchmark.name}: {track.name}
            </Link>
            {published.metric && <span className="font-normal text-muted">, by {published.metric.name}</span>}
          </h3>
          <GridTable label={`Published on ${benchmark.name}: ${track.name}`} grid={grid} sources={sources} />
        </div>
      ))}
      <Sources sources={sources} />
    </Section>
  );
}
