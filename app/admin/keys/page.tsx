import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { KeyUpload } from "@/components/keys/key-upload";
import { KeyVersions } from "@/components/keys/key-versions";
import { ActionForm } from "@/components/ui/action-form";
import { FileField, SelectField } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { type PageProps, signedInAdmin, viewState } from "@/lib/site/http/page";
import { keysByBenchmark } from "@/lib/site/queries/keys";
import { excludeTasksAction } from "./actions";
import { Quotas } from "./quotas";

export const metadata: Metadata = { title: "Keys" };

const State = z.object({ benchmark: z.string().optional() });

export default async function KeysPage({ searchParams }: PageProps): Promise<ReactNode> {
  await signedInAdmin("/admin/keys");
  const keys = (await keysByBenchmark()).filter(({ benchmark }) => !benchmark.delisted);
  const choicesOf = (list: typeof keys): { value: string; label: string }[] =>
    list.map(({ benchmark }) => ({ value: benchmark.id, label: benchmark.name }));
  const keyed = keys.filter(({ versions }) => versions.length);
  const unkeyed = keys.filter(({ versions }) => versions.length === 0);
  return (
    <div className="grid items-start gap-8 lg:grid-cols-[22rem_1fr]">
      <div className="min-w-0 space-y-8">
        <Section
          title="Add a key"
          description="With a key, the server grades answers itself. Runs that are already here are scored again."
        >
          <KeyUpload benchmarks={choicesOf(keys)} chosen={viewState(State, await searchParams).benchmark} />
        </Section>
        <Quotas keys={keys} />
        {keyed.length > 0 && (
          <Section
            title="Publish an erratum"
            description="Disputed tasks stop counting, in a new version. Old links keep their numbers."
          >
            <ActionForm action={excludeTasksAction} submit="Exclude these tasks" className="card grid gap-4 p-5">
              <SelectField label="Key to correct" name="benchmark" choices={choicesOf(keyed)} />
              <FileField
                label="Disputed tasks"
                name="file"
                required
                hint="One id to a line, JSON Lines of {task, reason}, or the LoCoMo audit."
              />
            </ActionForm>
          </Section>
        )}
      </div>
      <Section title="Versions" description="Each track is graded by the latest version that covers it.">
        <ul className="card divide-y empty:hidden">
          {[...keyed, ...unkeyed.filter(({ benchmark }) => benchmark.dataset)].map((entry) => (
            <KeyVersions key={entry.benchmark.id} {...entry} />
          ))}
        </ul>
        {unkeyed.length > 0 && (
          <p className="text-muted">With no key: {unkeyed.map(({ benchmark }) => benchmark.name).join(", ")}.</p>
        )}
      </Section>
    </div>
  );
}
