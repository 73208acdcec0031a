import type { Metadata } from "next";
import { type ReactNode, Suspense } from "react";
import { z } from "zod";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { CheckField, TextField } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { Skeleton } from "@/components/ui/skeleton";
import { type PageProps, signedInAdmin, viewState } from "@/lib/site/http/page";
import { judgeSettings } from "@/lib/site/judge/settings";
import { saveJudgeAction, testJudgeAction } from "./actions";
import { OpinionTracks, VerdictTracks } from "./track-lists";

export const metadata: Metadata = { title: "Judge" };

const View = z.object({ opinions: z.string().optional() });

export default async function JudgeAdminPage(props: PageProps): Promise<ReactNode> {
  await signedInAdmin("/admin/judge");
  const { opinions } = viewState(View, await props.searchParams);
  const settings = await judgeSettings();
  // Under a new key, a list shows its skeleton at once. Otherwise the whole page keeps the old settings while it is counted.
  const saved = JSON.stringify(settings);
  const key = process.env.OPENAI_API_KEY?.trim() ? "is set" : "is not set";
  return (
    <div className="grid items-start gap-8 lg:grid-cols-[22rem_1fr]">
      <Section title="The server's judge" description="It is sent questions, gold and answers, under a hidden key too.">
        <ActionForm
          action={saveJudgeAction}
          submit="Save"
          tone={settings ? undefined : "primary"}
          className="card grid gap-4 p-5"
        >
          <TextField
            label="Endpoint"
            name="endpoint"
            type="url"
            required
            placeholder="http://127.0.0.1:8080/v1"
            defaultValue={settings?.endpoint}
            hint={`OpenAI-compatible. Its key is read from OPENAI_API_KEY, which ${key} here.`}
          />
          <TextField
            label="Model"
            name="model"
            required
            defaultValue={settings?.model}
            hint="Replies are kept under this name, so give each model its own."
          />
          <div className="grid grid-cols-2 gap-4">
            <TextField
              label="Calls at a time"
              name="concurrency"
              type="number"
              min={1}
              max={256}
              defaultValue={settings?.concurrency ?? 4}
            />
            <TextField
              label="Time-out, seconds"
              name="timeout"
              type="number"
              min={1}
              defaultValue={settings?.timeout ?? 120}
            />
          </div>
          <CheckField
            label="Judge private runs too"
            name="drafts"
            defaultChecked={settings?.drafts}
            hint="Their answers, and memory for second opinions, are then sent to the endpoint."
          />
        </ActionForm>
        {settings && (
          // The key clears the last outcome when other settings are saved.
          <ActionForm
            key={`${settings.endpoint} ${settings.model}`}
            action={testJudgeAction}
            submit="Test"
            className="card mt-4 grid gap-3 p-5 wrap-anywhere"
          >
            <p className="text-muted">
              Ask <span className="text-ink">{settings.model}</span> to grade one invented answer, with the saved
              settings.
            </p>
          </ActionForm>
        )}
      </Section>
      {settings ? (
        // Settings are made once, so on a phone the work comes before them.
        <div className="min-w-0 space-y-8 max-lg:order-first">
          <Section
            title="Verdicts"
            description="No prompt is paid for twice. When a job ends, its runs are scored again."
          >
            <Suspense key={saved} fallback={<Skeleton className="h-40" />}>
              <VerdictTracks settings={settings} />
            </Suspense>
          </Section>
          <Section
            title="Second opinions"
            description="Where words cannot show whether memory holds a fact, the model must quote the entry that does, or say none. It is sent turns of the conversation and entries of memory. Causes may change, and scores never do."
          >
            <Suspense key={`${saved} ${opinions}`} fallback={<Skeleton className="h-40" />}>
              <OpinionTracks settings={settings} sized={opinions} />
            </Suspense>
          </Section>
        </div>
      ) : (
        <Section title="Tracks">
          <EmptyState title="There is no judge yet">
            Save an endpoint and a model, and you will see how many calls and tokens each track would take. Nothing is
            sent until you start one.
          </EmptyState>
        </Section>
      )}
    </div>
  );
}
