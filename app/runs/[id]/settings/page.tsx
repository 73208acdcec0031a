import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { deleteRunAction, redeclareAction } from "@/components/run/actions";
import { ReadingForm } from "@/components/run/reading-form";
import { runName } from "@/components/run/run-header";
import { RunHistory } from "@/components/run/run-history";
import { RunProgress } from "@/components/run/run-progress";
import { VisibilityMark } from "@/components/run/visibility-mark";
import { SettingRow } from "@/components/site/setting-row";
import { ActionForm } from "@/components/ui/action-form";
import { Callout } from "@/components/ui/callout";
import { PageHeader } from "@/components/ui/page-header";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { DeclaredFields, DeclaredInputs } from "@/components/upload/declared-fields";
import { isAdmin } from "@/lib/site/auth/access";
import { type PageProps, signedIn } from "@/lib/site/http/page";
import { isPending } from "@/lib/site/pending";
import { hasPublicHistory } from "@/lib/site/publication";
import { benchmarkChoices } from "@/lib/site/queries/benchmark-choices";
import { findRun } from "@/lib/site/queries/run";
import { MemoryStore } from "./memory-store";
import { AdminMarks, Audience, OnTheBoards } from "./settings";

export const metadata: Metadata = { title: "Run settings" };

export default async function SettingsPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const { id } = await params;
  const viewer = await signedIn(paths.runPage(id, "settings"));
  const run = await findRun(viewer, id);
  if (!run?.canManage) notFound();
  const { status, declared, scoring } = run;
  const trail = [
    { href: "/runs?mine=true", label: "My runs" },
    { href: paths.run(id), label: runName(run) },
  ];
  const { reading, system, reasoner, judge } = scoring?.report ?? {};
  const fields = reading?.fields ?? run.failure?.preview?.columns;
  const traced = hasPublicHistory(run) ? " The public history records it." : "";
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <PageHeader
        trail={trail}
        title={
          <>
            Settings <VisibilityMark run={run} />
          </>
        }
      />
      <Audience run={run} />
      <Section title="Declared fields" description={`They override the files. A change scores the run again.${traced}`}>
        <ActionForm
          action={redeclareAction}
          values={{ run: id }}
          submit="Save and score again"
          className="card grid gap-4 p-5"
        >
          <DeclaredFields
            benchmarks={await benchmarkChoices()}
            declared={declared}
            current={{ system, reasoner, judge }}
          />
          {!scoring?.hiddenKey && <DeclaredInputs form="settings" declared={declared} />}
        </ActionForm>
        {isPending(status) && (
          <RunProgress id={id} status={status} recordsRead={run.recordsRead} again={scoring !== null} />
        )}
        {run.failure && (
          <Callout tone="bad" title="It could not be scored with these fields">
            {run.failure.message}
          </Callout>
        )}
      </Section>
      {fields && (
        <Section
          id="reading"
          title="How its files are read"
          description={`Which column or field holds each part of a result. A change scores the run again.${traced}`}
        >
          <ReadingForm run={run} fields={fields} roles={reading?.roles} submit="Read again" />
        </Section>
      )}
      <MemoryStore run={run} />
      <OnTheBoards run={run} />
      {isAdmin(viewer) && <AdminMarks run={run} />}
      <RunHistory viewer={viewer} run={run} />
      <div className="card">
        <SettingRow title="Delete this run" description={`Its upload, traces and notes go for good.${traced}`}>
          <ActionForm
            action={deleteRunAction}
            values={{ run: id }}
            submit="Delete"
            tone="danger"
            confirm="Delete this run for good?"
          />
        </SettingRow>
      </div>
    </div>
  );
}
