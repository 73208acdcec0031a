import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { SyntheticMark } from "@/components/ui/marks";
import { PageHeader } from "@/components/ui/page-header";
import { paths } from "@/components/ui/paths";
import { Tabs } from "@/components/ui/tabs";
import type { Benchmark, Track } from "@/lib/core/benchmarks";

const TWINS = new Map([
  ["lifeside", { id: "sandbox", label: "Try its sandbox twin" }],
  ["sandbox", { id: "lifeside", label: "See its LifeSide twin" }],
]);

type Props = { benchmark: Benchmark; track?: Track; tracks: readonly Track[]; site: readonly Benchmark[] };

/** The head of a benchmark's overview and of each of its boards. `site` holds the benchmarks that have boards. */
export function BoardHeader({ benchmark, track, tracks, site }: Props): ReactNode {
  const twin = TWINS.get(benchmark.id);
  const hasTwin = site.some(({ id, tracks }) => id === twin?.id && tracks.some((other) => other.id === track?.id));
  const title = (
    <>
      {track ? `${benchmark.name}: ${track.name}` : benchmark.name}
      {benchmark.synthetic && <SyntheticMark />}
    </>
  );
  const actions = (
    <>
      {twin && track && hasTwin && (
        <Link href={paths.board(twin.id, track.id)} className="button">
          {twin.label}
        </Link>
      )}
      {benchmark.url && (
        <a href={benchmark.url} rel="noreferrer" className="button">
          About {benchmark.name}
        </a>
      )}
    </>
  );
  const tabs = [
    { href: paths.benchmark(benchmark.id), label: "Overview", current: !track },
    ...tracks.map(({ id, name }) => ({ href: paths.board(benchmark.id, id), label: name, current: id === track?.id })),
  ];
  return (
    <div className="space-y-3">
      <PageHeader title={title} trail={[{ href: "/boards", label: "Boards" }]} actions={actions}>
        {track ? [track.description, track.note].filter(Boolean).join(" ") : benchmark.description}
      </PageHeader>
      <Tabs label="Tracks" tabs={tabs} />
    </div>
  );
}
