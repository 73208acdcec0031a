import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { Viewer } from "@/lib/site/auth/access";
import { type Noun, nounOf } from "@/lib/site/explorer/noun";
import { packOf } from "@/lib/site/queries/pack";
import { findRun, type RunView, type ScoringView } from "@/lib/site/queries/run";
import { DamagedFile } from "@/lib/site/store/intact-blobs";
import { currentViewer, type PageProps } from "./page";

export type RunPageProps<Params = object> = PageProps<Params & { id: string }>;

const viewedRun = cache(async (id: string, scoring?: string) => findRun(await currentViewer(), id, scoring));

/** The run that a page is about, under the scoring that its address names. */
export async function runOfPage({ params, searchParams }: RunPageProps): Promise<RunView> {
  const { scoring } = await searchParams;
  return (await viewedRun((await params).id, typeof scoring === "string" ? scoring : undefined)) ?? notFound();
}

export type OpenRun = {
  viewer: Viewer;
  run: RunView;
  scoring: ScoringView;
  noun: Noun;
  /** Goes into every link, so that an older scoring stays open from page to page. */
  pinned: { scoring?: string };
};

/** For a page that reads tasks or steps. Where there are none to show, the run's report says why. */
export async function openRunOfPage(props: RunPageProps): Promise<OpenRun> {
  const run = await runOfPage(props);
  const { scoring } = run;
  if (!scoring?.canSeeTasks) redirect(`/runs/${run.id}`);
  const pack = await packOf(run).catch((error: unknown) => {
    if (error instanceof DamagedFile) redirect(`/runs/${run.id}${scoring.isCurrent ? "" : `?scoring=${scoring.id}`}`);
    throw error;
  });
  return { viewer: await currentViewer(), run, scoring, noun: nounOf(pack), pinned: pinnedBy(scoring) };
}

export const pinnedBy = (scoring: ScoringView | null): { scoring?: string } =>
  scoring && !scoring.isCurrent ? { scoring: scoring.id } : {};
