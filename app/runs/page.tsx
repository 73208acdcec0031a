import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CHOSEN_RUNS_FORM, RunList } from "@/components/run/run-list";
import { ListPager } from "@/components/site/list-pager";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField, TextField } from "@/components/ui/field";
import { FilterForm } from "@/components/ui/filter-form";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { RunsQuery } from "@/lib/site/api/runs";
import { currentViewer, type PageProps, signedIn, viewState } from "@/lib/site/http/page";
import { benchmarkChoices } from "@/lib/site/queries/benchmark-choices";
import { listRuns } from "@/lib/site/queries/run-list";

export const metadata: Metadata = { title: "Runs" };

export default async function RunsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const query = viewState(RunsQuery, await searchParams);
  const { mine, q, benchmark } = query;
  const viewer = await (mine ? signedIn("/runs?mine=true") : currentViewer());
  const { rows, total } = await listRuns(viewer, query);
  const tabs = [
    { href: "/runs", label: "Public", current: !mine },
    { href: "/runs?mine=true", label: "Mine", current: mine },
  ];
  const submit = (
    <Link href="/submit" className="button button-primary">
      Submit a run
    </Link>
  );
  const history = (
    <Link href="/history" className="button">
      History
    </Link>
  );
  return (
    <>
      <PageHeader title="Runs" actions={history} />
      {viewer.user && <Tabs label="Whose runs" tabs={tabs} />}
      <div className="flex flex-wrap items-end justify-between gap-3">
        <FilterForm key={`${mine} ${q} ${benchmark}`} label="Find runs" keep={{ mine }}>
          <TextField label="Search" name="q" type="search" defaultValue={q} placeholder="System or model" size={12} />
          <SelectField
            label="Benchmark"
            name="benchmark"
            defaultValue={benchmark}
            choices={[{ value: "", label: "All" }, ...(await benchmarkChoices())]}
          />
        </FilterForm>
        {rows.length > 1 && (
          <form id={CHOSEN_RUNS_FORM} action="/compare" className="flex gap-2">
            <button type="submit" name="reference" value="oldest" className="button">
              Compare selected
            </button>
            <button type="submit" formAction="/experiments" className="button">
              Plot selected
            </button>
          </form>
        )}
      </div>
      {rows.length > 0 && <RunList runs={rows} mine={mine} />}
      <ListPager path="/runs" query={query} total={total} />
      {total === 0 &&
        (q || benchmark ? (
          <EmptyState title="No run matches">Try fewer words, or all benchmarks.</EmptyState>
        ) : (
          <EmptyState title={mine ? "You have uploaded no run yet" : "No run is published yet"} actions={submit}>
            A run stays private until its owner publishes it.
          </EmptyState>
        ))}
    </>
  );
}
