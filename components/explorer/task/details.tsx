import type { ReactNode } from "react";
import { CAUSES } from "@/components/run/outcome";
import { ActionForm } from "@/components/ui/action-form";
import { SelectField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import { trackOf } from "@/lib/core/benchmarks";
import { isObject } from "@/lib/core/bundle";
import { excerptOf, fieldsOf } from "@/lib/site/explorer/excerpt";
import { textAt } from "@/lib/site/explorer/value";
import type { FormAction } from "@/lib/site/http/action";
import { pinnedBy } from "@/lib/site/http/run-page";
import { LONGEST_NOTE, noteOn, notesOf } from "@/lib/site/queries/notes";
import { Fields } from "../excerpt-text";
import { type ExploredTask, valuesOf } from "./explored-task";

/** All else that the key and the upload say of a task, unknown fields included. */
export function Details({ explored }: { explored: ExploredTask }): ReactNode {
  const { run, scoring, task: row } = explored;
  const { task, result, episode, trial } = row;
  const { benchmark } = scoring;
  const named = {
    Track: trackOf(benchmark, row.track)?.name ?? row.track,
    Ability: benchmark.abilities.find(({ id }) => id === row.ability)?.name ?? row.ability,
    Grader: task.grader,
    "Evidence turns": task.evidence?.join(", "),
    "Input tokens": result?.usage?.inputTokens?.toLocaleString("en"),
    "Output tokens": result?.usage?.outputTokens?.toLocaleString("en"),
    "Cost in USD": result?.usage?.costUsd?.toLocaleString("en", { maximumSignificantDigits: 3 }),
    Seconds: result?.usage?.seconds?.toLocaleString("en", { maximumFractionDigits: 2 }),
  };
  const uploaded = fieldsOf(result?.metadata, "result.metadata");
  const fields = [
    ...Object.entries(named).flatMap(([name, text]) => (text ? { name, value: excerptOf(text) } : [])),
    ...fieldsOf(row.slices, "slices"),
    ...fieldsOf(isObject(result?.verdict) ? result.verdict : undefined, "result.verdict"),
    ...(["recall", "prediction"] as const).flatMap((name) =>
      result?.[name] ? { name, value: excerptOf(textAt(result[name]), `result.${name}`) } : [],
    ),

    ...fieldsOf(task.metadata, "task.metadata").filter(
      ({ name }) => textAt(task.metadata?.[name]) !== textAt(result?.metadata?.[name]),
    ),
    ...uploaded,
  ];
  return (
    <section className="card space-y-2 px-4 py-3">
      <div className="flex items-baseline justify-between gap-4">
        <h2 className="font-semibold">Details and metadata</h2>
        {episode !== null && (
          <Link
            href={paths.episode(run.id, episode, { trial: trial || null, ...pinnedBy(scoring) })}
            className="link truncate"
          >
            Episode {episode}
          </Link>
        )}
      </div>
      <Fields fields={fields} values={valuesOf(explored)} />
    </section>
  );
}

export async function NoteForm({
  explored: { run, task },
  action,
}: {
  explored: ExploredTask;
  action: FormAction;
}): Promise<ReactNode> {
  const note = noteOn(await notesOf(run, task.id), task);
  const choices = [
    { value: "", label: task.cause ? `As computed: ${CAUSES[task.cause].name}` : "None" },
    ...Object.entries(CAUSES).map(([value, { name }]) => ({ value, label: name })),
  ];
  return (
    <section className="card space-y-2 px-4 py-3">
      <h2 className="font-semibold">Your note</h2>
      <ActionForm
        action={action}
        submit="Save note"
        confirmLeaving="Your note is not saved. Leave it?"
        values={{ run: run.id, task: task.id, track: task.track, trial: String(task.trial) }}
      >
        <textarea
          name="text"
          aria-label="Note"
          rows={2}
          maxLength={LONGEST_NOTE}
          defaultValue={note?.text}
          placeholder="Everyone who can open the run sees this. It outlasts re-scoring."
          className="input h-auto basis-full py-1.5"
        />
        <SelectField label="Correct the cause" name="cause" defaultValue={note?.cause ?? ""} choices={choices} />
      </ActionForm>
    </section>
  );
}
