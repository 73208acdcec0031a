import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { addressOf } from "@/components/explorer/address";
import { EpisodeTasks } from "@/components/explorer/episode-tasks";
import { Explorer } from "@/components/explorer/explorer";
import { Frame } from "@/components/explorer/frame";
import { EmptyState } from "@/components/ui/empty-state";
import { paths } from "@/components/ui/paths";
import { openRunOfPage, type RunPageProps } from "@/lib/site/http/run-page";
import { explore, exploreBeside, namedApart } from "@/lib/site/queries/exploration";
import { episodeOnceAt } from "@/lib/site/queries/old-addresses";

type Props = RunPageProps<{ episode: string }>;

/** Next decodes the segments for this function, though not for the page. */
export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: `Episode ${(await params).episode}` };
}

export default async function EpisodePage(props: Props): Promise<ReactNode> {
  const { viewer, run, pinned } = await openRunOfPage(props);
  const address = addressOf(await props.searchParams);
  const episode = decodeURIComponent((await props.params).episode);
  const found = await explore(run, { episode, trial: address.trial });
  if (!found) {
    const moved = (await episodeOnceAt(run, episode, address.trial)) ?? notFound();
    redirect(paths.episode(run.id, moved, { trial: address.trial, step: address.view.step, ...pinned }));
  }
  const [own, other] = namedApart(found, await exploreBeside(viewer, found, address.with, { episode }));
  const list = { href: paths.runPage(run.id, "episodes", pinned), label: "Episodes" };
  return (
    <Frame own={own} other={other} address={address} name={episode} list={list}>
      <h1 className="sr-only">Episode {episode}</h1>
      {!own.episode?.steps && !other?.episode?.steps && (
        <EmptyState title="No steps were recorded">
          With a <code>steps.jsonl</code> in the upload, this page would show each session and the memory after it.
        </EmptyState>
      )}
      <Explorer explorations={other ? [own, other] : [own]} view={address.view} />
      <EpisodeTasks episode={episode} own={own} other={other} />
    </Frame>
  );
}
