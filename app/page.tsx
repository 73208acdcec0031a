import type { ReactNode } from "react";
import { BoardPreview } from "@/components/home/board-preview";
import { PaperCard } from "@/components/home/paper-card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { Term } from "@/components/ui/term";
import { boardDirectory } from "@/lib/site/queries/board-directory";
import { tellingTraces } from "@/lib/site/queries/showcases";
import { sandboxSweepRun } from "@/lib/site/queries/sweeps";

const PAPERS = ["memgym", "lifeside", "mmpo"];
const MOST_PREVIEWS = 6;

export default async function HomePage(): Promise<ReactNode> {
  const [directory, traces, sweep] = await Promise.all([boardDirectory(4), tellingTraces(), sandboxSweepRun()]);
  const papers = PAPERS.flatMap((id) => directory.find(({ benchmark }) => benchmark.id === id) ?? []);
  const boards = directory
    .flatMap(({ benchmark, tracks }) => tracks.filter(({ runs }) => runs).map((listing) => ({ benchmark, listing })))
    .sort(
      (a, b) =>
        Number(b.listing.top.length > 0) - Number(a.listing.top.length > 0) ||
        Number(a.benchmark.synthetic) - Number(b.benchmark.synthetic) ||
        b.listing.top.length - a.listing.top.length,
    );
  // Until a site has runs of its own, the papers say more than the sandbox's boards.
  const hasRealRuns = boards.some(({ benchmark }) => !benchmark.synthetic);
  const paperCards = papers.length > 0 && (
    <div className="grid gap-4 md:grid-cols-3">
      {papers.map((listing) => (
        <PaperCard
          key={listing.benchmark.id}
          listing={listing}
          trace={traces.find(({ benchmark }) => benchmark === listing.benchmark.id)}
        />
      ))}
    </div>
  );
  const submit = (
    <Link href="/submit" className="button button-primary">
      Submit a run
    </Link>
  );
  return (
    <div className="space-y-10">
      <header className="max-w-3xl space-y-3 pt-6">
        <h1 className="font-semibold text-3xl tracking-tight">Which memory is better, and where does it fail?</h1>
        <p className="text-base text-muted">
          Upload your harness's result files. The server <Term name="rescored">grades them again</Term>, gives each run
          a <Term name="rank">rank range</Term> that says whether a gap is real, and shows the session in which a needed
          fact was lost.
        </p>
        <div className="flex flex-wrap gap-2 pt-1">
          {submit}
          <Link href="/boards" className="button">
            See all boards
          </Link>
          {sweep && (
            <Link href={paths.experiments({ system: sweep })} className="button">
              See a sweep of budgets
            </Link>
          )}
        </div>
      </header>
      {!hasRealRuns && paperCards}
      <Section title="Boards with runs">
        {boards.length === 0 ? (
          <EmptyState title="No run is published yet">
            The boards already hold the figures that their papers report.
          </EmptyState>
        ) : (
          <div className="grid gap-4 md:grid-cols-2 xl:grid-cols-3">
            {boards.slice(0, MOST_PREVIEWS).map((board) => (
              <BoardPreview key={`${board.benchmark.id} ${board.listing.track.id}`} {...board} />
            ))}
          </div>
        )}
      </Section>
      {hasRealRuns && paperCards && <div className="border-t pt-10">{paperCards}</div>}
    </div>
  );
}
