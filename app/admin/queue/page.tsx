import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { redeclareAction } from "@/components/run/actions";
import { Moment } from "@/components/run/event-list";
import { StatusMark } from "@/components/run/run-list";
import { ListPager } from "@/components/site/list-pager";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { Switch } from "@/components/ui/tabs";
import { PageQuery } from "@/lib/site/api/paging";
import { type PageProps, signedInAdmin, viewState } from "@/lib/site/http/page";
import { type QueuedRun, queuedRuns } from "@/lib/site/queries/queue";

export const metadata: Metadata = { title: "Queue" };

const State = PageQuery.extend({ failed: z.stringbool().default(false) });

function QueueRow({ id, name, owner, status, queuedAt, recordsRead, failure }: QueuedRun): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64 space-y-0.5 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-2">
          <Link href={paths.run(id)} className="link font-medium">
            {name}
          </Link>
          <StatusMark status={status} />
          {failure?.serverFault && <Badge tone="warn">the server's fault</Badge>}
        </p>
        <p className="text-muted">
          {owner} · queued <Moment at={queuedAt} />
          {status === "scoring" && ` · ${countOf(recordsRead, "record")} read`}
        </p>
        {failure && <p className="line-clamp-3">{failure.message}</p>}
      </div>
      {failure && <ActionForm action={redeclareAction} values={{ run: id }} submit="Retry" />}
    </li>
  );
}

export default async function QueuePage({ searchParams }: PageProps): Promise<ReactNode> {
  const viewer = await signedInAdmin("/admin/queue");
  const query = viewState(State, await searchParams);
  const [waiting, failed] = await Promise.all([
    queuedRuns(viewer, { ...query, failed: false }),
    queuedRuns(viewer, { ...query, failed: true }),
  ]);
  const { rows, total } = query.failed ? failed : waiting;
  const tabs = [
    { href: "/admin/queue", label: `Waiting (${waiting.total})`, current: !query.failed },
    { href: "/admin/queue?failed=true", label: `Failed (${failed.total})`, current: query.failed },
  ];
  return (
    <Section
      title="Queue"
      description="A run that failed keeps its upload, so it can be tried again."
      actions={<Switch label="Which runs" tabs={tabs} />}
    >
      {rows.length ? (
        <ul className="card divide-y">
          {rows.map((run) => (
            <QueueRow key={run.id} {...run} />
          ))}
        </ul>
      ) : (
        <EmptyState title={query.failed ? "No run has failed" : "Nothing is waiting"} />
      )}
      <ListPager path="/admin/queue" query={query} total={total} />
    </Section>
  );
}
