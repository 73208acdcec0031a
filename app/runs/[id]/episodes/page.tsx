import type { Metadata } from "next";
import type { ReactNode } from "react";
import { capital } from "@/components/explorer/wording";
import { RunHeader } from "@/components/run/run-header";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { paths } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import { TaskQuery } from "@/lib/local/pack";
import { viewState } from "@/lib/site/http/page";
import { openRunOfPage, type RunPageProps } from "@/lib/site/http/run-page";
import { episodeCountOf, episodeList } from "@/lib/site/queries/episode-list";

export const metadata: Metadata = { title: "Episodes" };

export default async function EpisodesPage(props: RunPageProps): Promise<ReactNode> {
  const { run, noun, pinned } = await openRunOfPage(props);
  const { page, size } = viewState(TaskQuery.pick({ page: true, size: true }), await props.searchParams);
  const [total, episodes] = await Promise.all([episodeCountOf(run), episodeList(run, page, size)]);
  const isMixed = new Set(episodes.map(({ hasSnapshots }) => hasSnapshots)).size > 1;
  return (
    <>
      <RunHeader run={run} page="episodes" />
      {total === 0 ? (
        <EmptyState title="This run recorded no steps">
          With a <code>steps.jsonl</code> in its bundle, you could step through each conversation and the memory beside
          it.
        </EmptyState>
      ) : (
        <div className="max-w-4xl space-y-3">
          <TableCard label="Episodes">
            <thead>
              <tr>
                <th>Episode</th>
                <th className="text-right">{capital(noun)}s</th>
                <th className="text-right">Tasks</th>
                <th className="text-right">Failed</th>
              </tr>
            </thead>
            <tbody>
              {episodes.map(({ id, trial, steps, hasSnapshots, ...counts }) => {
                const tasks = (status?: "failed"): ReactNode => (
                  <Link
                    href={paths.tasks(run.id, { ...pinned, episode: id, trial, status })}
                    className="hover:underline"
                  >
                    {formatCount(status ? counts.failed : counts.tasks)}
                  </Link>
                );
                return (
                  <tr key={`${trial} ${id}`}>
                    <th scope="row" className="min-w-40 wrap-anywhere">
                      <Link href={paths.episode(run.id, id, { ...pinned, trial: trial || undefined })} className="link">
                        {id}
                        {trial > 0 && `, trial ${trial}`}
                      </Link>
                      {isMixed && !hasSnapshots && (
                        <span className="block font-normal text-muted text-xs">No memory recorded</span>
                      )}
                    </th>
                    <td className="text-right">{formatCount(steps)}</td>
                    <td className="text-right">{tasks()}</td>
                    <td className="text-right">{tasks("failed")}</td>
                  </tr>
                );
              })}
            </tbody>
          </TableCard>
          <Pager
            page={page}
            size={size}
            total={total}
            hrefOf={(to) => paths.runPage(run.id, "episodes", { ...pinned, page: to })}
          />
        </div>
      )}
    </>
  );
}
