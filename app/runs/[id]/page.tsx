import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RunFailure } from "@/components/run/run-failure";
import { RunHeader, runName } from "@/components/run/run-header";
import { RunProgress } from "@/components/run/run-progress";
import { RunReport } from "@/components/run/run-report";
import { currentViewer } from "@/lib/site/http/page";
import { type RunPageProps, runOfPage } from "@/lib/site/http/run-page";
import { isPending } from "@/lib/site/pending";

export async function generateMetadata(props: RunPageProps): Promise<Metadata> {
  return { title: runName(await runOfPage(props)) };
}

export default async function RunPage(props: RunPageProps): Promise<ReactNode> {
  const run = await runOfPage(props);
  const { id, status, recordsRead, failure, scoring } = run;
  return (
    <>
      <RunHeader run={run} page="report" />
      {isPending(status) && <RunProgress id={id} status={status} recordsRead={recordsRead} again={scoring !== null} />}
      {failure && <RunFailure run={run} failure={failure} />}
      {scoring && <RunReport viewer={await currentViewer()} run={run} scoring={scoring} />}
    </>
  );
}
