import type { Metadata } from "next";
import type { ReactNode } from "react";
import { EventList } from "@/components/run/event-list";
import { ListPager } from "@/components/site/list-pager";
import { SearchForm } from "@/components/site/search-form";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import { SearchQuery } from "@/lib/site/api/paging";
import { type PageProps, signedInAdmin, viewState } from "@/lib/site/http/page";
import { eventLog } from "@/lib/site/queries/history";

export const metadata: Metadata = { title: "Log" };

export default async function LogPage({ searchParams }: PageProps): Promise<ReactNode> {
  const viewer = await signedInAdmin("/admin/log");
  const query = viewState(SearchQuery, await searchParams);
  const { rows, total } = await eventLog(viewer, query);
  return (
    <Section
      title="Log"
      description="What admins and owners have done to runs, keys, benchmarks and users."
      actions={<SearchForm label="Search the log" q={query.q} />}
    >
      {rows.length ? <EventList events={rows} /> : <EmptyState title="Nothing has happened yet" />}
      <ListPager path="/admin/log" query={query} total={total} />
    </Section>
  );
}
