import type { Metadata } from "next";
import type { ReactNode } from "react";
import { EventList } from "@/components/run/event-list";
import { ListPager } from "@/components/site/list-pager";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField } from "@/components/ui/field";
import { FilterForm } from "@/components/ui/filter-form";
import { PageHeader } from "@/components/ui/page-header";
import { HistoryQuery } from "@/lib/site/api/runs";
import { currentViewer, type PageProps, viewState } from "@/lib/site/http/page";
import { benchmarkChoices } from "@/lib/site/queries/benchmark-choices";
import { publicHistory } from "@/lib/site/queries/history";

export const metadata: Metadata = { title: "History" };

export default async function HistoryPage({ searchParams }: PageProps): Promise<ReactNode> {
  const query = viewState(HistoryQuery, await searchParams);
  const { rows, total } = await publicHistory(await currentViewer(), query);
  return (
    <div className="mx-auto max-w-5xl space-y-6">
      <PageHeader title="History" trail={[{ href: "/runs", label: "Runs" }]}>
        Nothing leaves a board unseen. Every published run that was corrected, superseded, withdrawn or deleted is here,
        with every change to a key.
      </PageHeader>
      <FilterForm key={query.benchmark} label="Narrow the history">
        <SelectField
          label="Benchmark"
          name="benchmark"
          defaultValue={query.benchmark}
          choices={[{ value: "", label: "All" }, ...(await benchmarkChoices())]}
        />
      </FilterForm>
      {rows.length ? <EventList events={rows} /> : <EmptyState title="No changes to show" />}
      <ListPager path="/history" query={query} total={total} />
    </div>
  );
}
