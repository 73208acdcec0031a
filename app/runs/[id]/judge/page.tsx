import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { TrackSwitch } from "@/components/entropy/track-switch";
import { AgreementCards } from "@/components/judge/agreement";
import { VerdictTable } from "@/components/judge/verdict-table";
import { RunHeader } from "@/components/run/run-header";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { paths, type Query } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { Switch } from "@/components/ui/tabs";
import { trackOf } from "@/lib/core/benchmarks";
import { judgePromptOf } from "@/lib/core/scoring/judge";
import { PAGE_SIZE, PageQuery } from "@/lib/site/api/paging";
import { isAdmin } from "@/lib/site/auth/access";
import { viewState } from "@/lib/site/http/page";
import { type OpenRun, openRunOfPage, type RunPageProps } from "@/lib/site/http/run-page";
import { findVerdicts, judgedTracks, VERDICT_LISTS, type VerdictList } from "@/lib/site/queries/judge-verdicts";

export const metadata: Metadata = { title: "Judge" };

const View = PageQuery.extend({ track: z.string().optional(), list: z.enum(VERDICT_LISTS).optional() });

const LISTS: Record<VerdictList, { name: string; empty: string }> = {
  differ: { name: "Differ", empty: "The judges differ on no answer" },
  ungraded: { name: "Ungraded", empty: "Every answer has the server's verdict" },
  all: { name: "All", empty: "There are no answers" },
};

function NotJudged({ viewer, scoring: { benchmark, report } }: OpenRun): ReactNode {
  const tracks = report.tracks.flatMap(({ track }) => trackOf(benchmark, track) ?? []);
  if (!tracks.some((track) => judgePromptOf(benchmark, track)))
    return (
      <EmptyState title="No judge grades this run">None of its tracks has a prompt for the server's judge.</EmptyState>
    );
  const start = (
    <Link href="/admin/judge" className="button button-primary">
      Open the judge
    </Link>
  );
  return (
    <EmptyState title="The server's judge has no verdict on this run" actions={isAdmin(viewer) && start}>
      An admin can have one model grade the answers of every published run, so that they are ranked under the same
      judge.
    </EmptyState>
  );
}

export default async function JudgePage(props: RunPageProps): Promise<ReactNode> {
  const open = await openRunOfPage(props);
  const { run, scoring, pinned } = open;
  const view = viewState(View, await props.searchParams);
  const tracks = judgedTracks(run);
  const track = tracks.find((id) => id === view.track) ?? tracks[0];
  const verdicts = track === undefined ? null : await findVerdicts(run, track);
  const header = <RunHeader run={run} page="judge" />;
  if (!verdicts) {
    return (
      <>
        {header}
        <NotJudged {...open} />
      </>
    );
  }
  const list = view.list ?? (verdicts.agreement ? "differ" : "all");
  const marks = verdicts.lists[list];
  const page = Math.min(view.page, Math.max(1, Math.ceil(marks.length / PAGE_SIZE)));
  const here = (change: Query): string =>
    paths.runPage(run.id, "judge", { ...pinned, track, list: view.list, ...change });
  const tabs = VERDICT_LISTS.filter((id) => verdicts.agreement || id !== "differ").map((id) => ({
    href: here({ list: id }),
    label: `${LISTS[id].name} (${formatCount(verdicts.lists[id].length)})`,
    current: id === list,
  }));
  return (
    <>
      {header}
      <div className="space-y-4">
        <TrackSwitch
          benchmark={scoring.benchmark}
          tracks={tracks}
          current={track}
          hrefOf={(to) => here({ track: to })}
        />
        <AgreementCards verdicts={verdicts} uploadJudge={scoring.report.judge} />
      </div>
      <Section
        title="Verdicts"
        description="Where the server has a verdict, it decides whether the task failed."
        actions={<Switch label="Answers to list" tabs={tabs} />}
      >
        {marks.length === 0 ? (
          <EmptyState title={LISTS[list].empty} />
        ) : (
          <>
            <VerdictTable
              run={run.id}
              pinned={pinned}
              lines={await verdicts.linesOf(marks.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE))}
            />
            <Pager page={page} size={PAGE_SIZE} total={marks.length} hrefOf={(to) => here({ page: to })} />
          </>
        )}
      </Section>
    </>
  );
}
