import type { Metadata } from "next";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { TrackList } from "@/components/board/track-list";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { SyntheticMark } from "@/components/ui/marks";
import { PageHeader } from "@/components/ui/page-header";
import { paths } from "@/components/ui/paths";
import { boardDirectory } from "@/lib/site/queries/board-directory";

export const metadata: Metadata = { title: "Boards" };

export default async function BoardsPage(): Promise<ReactNode> {
  await connection();
  const listings = await boardDirectory(0);
  return (
    <>
      <PageHeader title="Boards">Each track of each benchmark has a board of its own.</PageHeader>
      {listings.length === 0 && <EmptyState title="No boards">An admin has hidden every benchmark.</EmptyState>}
      {listings.map((listing) => {
        const { id, name, description, synthetic } = listing.benchmark;
        return (
          <section key={id} className="grid items-start gap-x-8 gap-y-2 lg:grid-cols-[18rem_1fr]">
            <div className="space-y-0.5 lg:pt-2">
              <h2 className="flex flex-wrap items-center gap-2 font-semibold text-base">
                <Link href={paths.benchmark(id)} className="link">
                  {name}
                </Link>
                {synthetic && <SyntheticMark />}
              </h2>
              <p className="text-muted">{description}</p>
            </div>
            <TrackList listing={listing} foldsEmpty />
          </section>
        );
      })}
    </>
  );
}
