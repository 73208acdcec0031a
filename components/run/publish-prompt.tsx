import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { Callout } from "@/components/ui/callout";
import { TextField } from "@/components/ui/field";
import { NAME_CHARS, type RunReport } from "@/lib/core/bundle";
import { isOffered } from "@/lib/site/publication";
import type { RunView } from "@/lib/site/queries/run";
import { publishAction, redeclareAction } from "./actions";

const QUESTIONS = {
  system: { label: "What is the memory method called?", hint: "Boards will otherwise show the name of the upload." },
  reasoner: {
    label: "Which model answered?",
    hint: "Without it, readers cannot tell the memory's part in the score from the model's.",
  },
  judge: { label: "Which model gave the verdicts?", hint: "Without it, those verdicts get no rank." },
};

/** What a board needs to compare a run fairly, and its files do not say. */
function unnamedIn({ benchmark, reasoner, judge, tracks }: RunReport): (keyof typeof QUESTIONS)[] {
  if (benchmark === null) return [];
  // A reward model has no reasoner beside it.
  const hasReasoner = tracks.some(({ reliability }) => !reliability);
  const isJudged = tracks.some(({ metrics }) => Object.values(metrics).some(({ byVerdicts }) => byVerdicts));
  return [
    ...(hasReasoner && !reasoner ? ["reasoner" as const] : []),
    ...(isJudged && !judge ? ["judge" as const] : []),
  ];
}

export function questionsOn(run: RunView): (keyof typeof QUESTIONS)[] {
  const { scoring, status, declared, filename } = run;
  if (!scoring?.isCurrent || status !== "ready") return [];
  // A name such as "results" may be meant, so it is questioned only until the run is published.
  const isNamedByFile = !declared.system && filename.startsWith(`${scoring.report.system}.`);
  const asksName = isNamedByFile && !run.publishedAt;
  return [...(asksName ? ["system" as const] : []), ...unnamedIn(scoring.report)];
}

export function effectOfPublishing({ scoring }: RunView): string {
  const listed = `Publishing ${scoring?.report.benchmark === null ? "lists it under Runs" : "puts it on the boards"}`;
  return scoring?.hiddenKey
    ? `${listed}. Its traces stay closed while the key is hidden, and become public with the key.`
    : `${listed}, and makes its traces public: every answer, conversation and memory snapshot in it.`;
}

/** Publishes a run, and asks for a missing name, reasoner or judge. One that is public already is only asked. */
export function PublishForm({ run }: { run: RunView }): ReactNode {
  const unnamed = questionsOn(run);
  return (
    <ActionForm
      action={isOffered(run) ? redeclareAction : publishAction}
      values={{ run: run.id }}
      submit={isOffered(run) ? "Save" : "Publish"}
      tone="primary"
      className={unnamed.length ? "mt-3 grid gap-3 sm:grid-cols-2" : undefined}
    >
      {unnamed.map((name) => (
        <TextField
          key={name}
          name={name}
          maxLength={NAME_CHARS}
          placeholder={name === "system" ? run.scoring?.report.system : "Leave blank if unknown"}
          {...QUESTIONS[name]}
        />
      ))}
    </ActionForm>
  );
}

/** Offers an owner to publish. A run that was published without its reasoner or judge is asked for them after. */
export function PublishPrompt({ run }: { run: RunView }): ReactNode {
  if (!run.canManage || !run.scoring) return null;
  const unnamed = questionsOn(run);
  if (run.publishedAt && (unnamed.length === 0 || run.withdrawnAt)) return null;
  const form = <PublishForm run={run} />;
  if (run.publishedAt)
    return <Callout title={`This run is public, but does not name its ${unnamed.join(" or ")}`}>{form}</Callout>;
  const audience = run.shareUrl ? "you, admins and those who have its link" : "you and admins";
  return (
    <Callout tone="accent" title={`Only ${audience} can see this run`} actions={unnamed.length === 0 && form}>
      {effectOfPublishing(run)}
      {unnamed.length > 0 && form}
    </Callout>
  );
}
