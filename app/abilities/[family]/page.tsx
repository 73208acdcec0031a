import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { FamilyFigures } from "@/components/board/family-figures";
import { HeatMap, HeatMapView } from "@/components/board/heat-map";
import { NoRuns } from "@/components/board/no-runs";
import { SyntheticMark } from "@/components/ui/marks";
import { PageHeader } from "@/components/ui/page-header";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { Tabs } from "@/components/ui/tabs";
import { Family } from "@/lib/core/benchmarks";
import { FAMILIES, testsFamily } from "@/lib/core/boards/families";
import { currentViewer, type PageProps, viewState } from "@/lib/site/http/page";
import { type SiteBoard, shownBenchmarks } from "@/lib/site/queries/board";
import { familyBoards } from "@/lib/site/queries/board-overviews";

type Props = PageProps<{ family: string }>;

const runsOn = ({ cohorts }: SiteBoard): number => cohorts[0]?.rows.length ?? 0;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const family = Family.safeParse((await params).family).data;
  return { title: family && FAMILIES[family].name };
}

export default async function AbilityPage({ params, searchParams }: Props): Promise<ReactNode> {
  const family = Family.safeParse((await params).family).data ?? notFound();
  const view = viewState(HeatMapView, await searchParams);
  const all = await familyBoards(await currentViewer(), family);
  const testers = (await shownBenchmarks()).filter((benchmark) => testsFamily(benchmark, family));
  // The first column orders the rows, and is all that a phone shows, so it should be the fullest.
  const real = all.filter(({ benchmark }) => !benchmark.synthetic).sort((a, b) => runsOn(b) - runsOn(a));
  const simulated = all.filter(({ benchmark }) => benchmark.synthetic);
  const map = (label: string, boards: SiteBoard[]): ReactNode => (
    <HeatMap
      label={label}
      boards={boards}
      across="benchmarks"
      view={view}
      hrefOf={(query) => paths.ability(family, query)}
    />
  );
  const tabs = Family.options.map((id) => ({
    href: paths.ability(id),
    label: FAMILIES[id].name,
    current: id === family,
  }));
  const title = (
    <>
      In simulation <SyntheticMark />
    </>
  );
  return (
    <>
      <div className="space-y-3">
        <PageHeader title={FAMILIES[family].name} trail={[{ href: "/abilities", label: "Abilities" }]}>
          {FAMILIES[family].description} Each track has its own column, since unlike metrics are never averaged.
        </PageHeader>
        <Tabs label="Abilities" tabs={tabs} />
      </div>
      {real.length > 0 && map("Systems by benchmark", real)}
      <FamilyFigures family={family} benchmarks={testers} />
      {simulated.length > 0 && <Section title={title}>{map("Systems in simulation", simulated)}</Section>}
      {all.length === 0 && <NoRuns />}
    </>
  );
}
