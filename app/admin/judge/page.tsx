import type { Metadata } from "next";
import { type ReactNode, Suspense } from "react";
import { KeepFresh } from "@/components/judge/keep-fresh";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { CheckField, TextField } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { Skeleton } from "@/components/ui/skeleton";
import { signedInAdmin } from "@/lib/site/http/page";
import { judgeOverview } from "@/lib/site/judge/overview";
import { type JudgeSettings, judgeSettings } from "@/lib/site/judge/settings";
import { saveJudgeAction, testJudgeAction } from "./actions";
import { TrackWorkItem } from "./track-work";

export const metadata: Metadata = { title: "Judge" };

async function Tracks({ settings }: { settings: JudgeSettings }): Promise<ReactNode> {
  const overview = await judgeOverview(settings);
  if (overview.length === 0) {
    return (
      <EmptyState title="No run is on a judged track">
        There are prompts for LoCoMo, LongMemEval, MemGym's CodeQA and deep research, LifeSide's emotional
        companionship, and any track of your own with a <code>judgePrompt</code>.
      </EmptyState>
    );
  }
  return (
    <>
      <ul className="card divide-y">
        {overview.map((work) => (
          <TrackWorkItem key={`${work.benchmark.id} ${work.track.id}`} work={work} model={settings.model} />
        ))}
      </ul>
      {overview.some(({ left }) => !left || left.rescoring) && <KeepFresh />}
    </>
  );
}

export default async function JudgeAdminPage(): Promise<ReactNode> {
  await signedInAdmin("/admin/judge");
  const settings = await judgeSettings();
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
            hint="Their answers are then sent to the endpoint."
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
      <Section title="Tracks" description="No prompt is paid for twice. When a job ends, its runs are scored again.">
        {settings ? (
          <Suspense fallback={<Skeleton className="h-40" />}>
            <Tracks settings={settings} />
          </Suspense>
        ) : (
          <EmptyState title="There is no judge yet">
            Save an endpoint and a model, and you will see how many calls and tokens each track would take. Nothing is
            sent until you start one.
          </EmptyState>
        )}
      </Section>
    </div>
  );
}
