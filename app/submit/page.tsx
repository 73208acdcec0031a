import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { CopyText } from "@/components/ui/copy-text";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { DeclaredFields } from "@/components/upload/declared-fields";
import { SubmitForm } from "@/components/upload/submit-form";
import { describeBytes, LIMITS } from "@/lib/local/files/limits";
import { currentViewer } from "@/lib/site/http/page";
import { benchmarkChoices } from "@/lib/site/queries/benchmark-choices";
import { keysByBenchmark } from "@/lib/site/queries/keys";
import { siteUrl } from "@/lib/site/store/environment";
import { trySampleAction } from "./actions";

export const metadata: Metadata = { title: "Submit a run" };

export default async function SubmitPage(): Promise<ReactNode> {
  const { user } = await currentViewer();
  const keyed = (await keysByBenchmark()).filter(
    ({ benchmark, versions }) => versions.length && !benchmark.delisted && !benchmark.noExport,
  );
  return (
    <div className="mx-auto max-w-6xl space-y-6">
      <PageHeader title="Submit a run">
        The server grades your answers itself and shows you the report. Nobody else sees it until you publish.
      </PageHeader>
      <div className="grid items-start gap-8 lg:grid-cols-[1fr_22rem]">
        {user ? (
          <SubmitForm limit={describeBytes(LIMITS.uploadBytes)}>
            <DeclaredFields benchmarks={await benchmarkChoices()} />
          </SubmitForm>
        ) : (
          <EmptyState
            title="Uploading needs an account"
            actions={
              <Link href="/sign-in?next=/submit" className="button button-primary">
                Sign in to upload
              </Link>
            }
          >
            To check a run with no account, score it on your own machine with <code>memboard score</code>.
          </EmptyState>
        )}
        <div className="min-w-0 space-y-7">
          {user && (
            <Section title="No file at hand?" description="Try a synthetic run from the sandbox. It stays private.">
              <div className="flex flex-wrap gap-2">
                <ActionForm action={trySampleAction} values={{ sample: "clean" }} submit="A clean run" />
                <ActionForm action={trySampleAction} values={{ sample: "inflated" }} submit="An inflated claim" />
              </div>
            </Section>
          )}
          <Section title="What it reads">
            <p className="text-muted">
              The result files of LoCoMo, LongMemEval, MemGym, τ²-bench, Inspect and{" "}
              <Link href="/docs/formats" className="link">
                other harnesses
              </Link>
              , as they were written.
            </p>
            <p className="text-muted">
              Or any table with a row for each task. Without a key on this site, add a <code>gold</code> column.
            </p>
            <pre className="rounded-md bg-sunken px-3 py-2 text-xs">
              {"task,answer\nconv-1#0,Lisbon\nconv-1#1,In March"}
            </pre>
          </Section>
          {keyed.length > 0 && (
            <Section title="Test your own system" description="Sessions and questions with their ids, and no answers.">
              <div className="flex flex-wrap gap-2">
                {keyed.map(({ benchmark }) => (
                  <a key={benchmark.id} href={`/api/v1/keys/${benchmark.id}/questions`} className="button">
                    {benchmark.name}
                  </a>
                ))}
              </div>
            </Section>
          )}
          <Section title="From a script" description="Create a token on your account page.">
            <CopyText text={`memboard submit PATH --url ${siteUrl()} --token TOKEN`} />
          </Section>
        </div>
      </div>
    </div>
  );
}
