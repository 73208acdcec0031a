import type { ReactNode } from "react";
import { shortened } from "@/lib/site/explorer/ends";
import { probedValue } from "@/lib/site/explorer/marker";
import { signalReply } from "@/lib/site/queries/episode-signal";
import { type Exploration, gistsIn } from "@/lib/site/queries/exploration";
import { stepReply } from "@/lib/site/queries/step";
import { Stepper } from "./stepper";
import { Retrieved } from "./task/retrieved";
import { api, DEFAULT_ALPHA, LONGEST_PHRASE, positionOf, type Side, stepsOf, type View } from "./view";
import { isCompaction } from "./wording";

async function sideOf(exploration: Exploration): Promise<Side | null> {
  const { run, scoring, task, episode, trials, rows } = exploration;
  if (!episode?.outline.length) return null;
  const { id, trial, outline, hasSnapshots } = episode;
  const blamed = new Map<number, number>();
  for (const { causeStep } of task ? [task] : rows)
    if (causeStep !== null) blamed.set(causeStep, (blamed.get(causeStep) ?? 0) + 1);
  const { facts = [], fact } = task?.diagnosis ?? {};
  const culprit = facts[fact ?? -1];
  return {
    source: { run: run.id, scoring: scoring.id, episode: id, trial, task: task?.id, track: task?.track },
    system: exploration.name,
    outline,
    hasSnapshots,
    hasSignal: trials.length > 1 && outline.some(({ entropy }) => entropy),
    quoted: (culprit?.nearest?.passage ?? culprit?.passage)?.entry ?? undefined,
    facts: [...new Set(culprit ? [culprit, ...facts] : facts)].map(({ text, lifeline, origin }) => ({
      text: shortened(origin === "probe" ? probedValue(text) : text, LONGEST_PHRASE - 1),
      lifeline,
      probed: origin === "probe",
    })),
    blamed: [...blamed],
    gists: await gistsIn(exploration),
  };
}

/** Where it went wrong or, failing that, where the fact was told. A trajectory opens at its first compaction. */
function openingOf(exploration: Exploration, { outline }: Side): number {
  const { task } = exploration;
  const { step, fact, facts, passage } = task?.diagnosis ?? {};
  const telling = facts?.[fact ?? 0]?.lifeline.told ?? task?.task.facts?.[0]?.step;
  const compaction = exploration.isTrajectory ? outline.find(isCompaction) : undefined;
  const fallback = task ? (compaction ?? outline.at(-1)) : outline[0];
  return step ?? passage?.step ?? telling ?? task?.task.step ?? fallback?.step ?? 0;
}

/** The stepper for one run, or for two locked to the same step, with its first view filled in. */
export async function Explorer({
  explorations,
  view,
}: {
  explorations: Exploration[];
  view: View;
}): Promise<ReactNode> {
  const withSides = await Promise.all(
    explorations.map(async (exploration) => ({ exploration, side: await sideOf(exploration) })),
  );
  const shown = withSides.flatMap(({ exploration, side }) => (side ? { exploration, side } : []));
  const [lead, ...others] = shown;
  const retrievedOf = ({ task, ...rest }: Exploration, named: boolean): ReactNode =>
    task?.result?.retrieved !== undefined && <Retrieved key={rest.run.id} {...rest} task={task} named={named} />;
  const stepless = explorations.filter((each) => !shown.some(({ exploration }) => exploration === each));
  const apart = (
    <div className="card grid auto-cols-fr gap-px overflow-clip bg-line empty:hidden *:max-h-[70dvh] md:grid-flow-col">
      {stepless.map((exploration) => retrievedOf(exploration, explorations.length > 1))}
    </div>
  );
  if (!lead) return apart;

  const sides: [Side, ...Side[]] = [lead.side, ...others.map(({ side }) => side)];
  const troubled = shown.find(({ exploration }) => exploration.task?.status === "failed") ?? lead;
  const opening = openingOf(troubled.exploration, troubled.side);
  const steps = stepsOf(sides);
  const step = steps[positionOf(steps, view.step ?? opening)] ?? 0;
  const preloaded: Record<string, unknown> = {};
  for (const { exploration, side } of shown) {
    const { source, outline, hasSignal } = side;
    const query = { ...source, ...view, memory: view.memory ?? "changes", alpha: view.alpha ?? DEFAULT_ALPHA } as const;
    if (outline.some((each) => each.step === step))
      preloaded[api.step(source, step, view)] = await stepReply(exploration.run, source.episode, step, query);
    if (hasSignal) preloaded[api.signal(source, view)] = await signalReply(exploration.run, source.episode, query);
  }
  const isOwnRecord = sides.some(({ hasSnapshots, outline }) => hasSnapshots || outline.some(({ entropy }) => entropy));
  return (
    <>
      {lead.exploration !== explorations[0] && (
        <p className="text-muted">This run recorded no steps. Those below are from {lead.side.system}.</p>
      )}
      <Stepper
        sidesJson={JSON.stringify(sides)}
        opening={opening}
        noun={lead.exploration.noun}
        preloaded={preloaded}
        retrieved={shown.map(({ exploration }) => retrievedOf(exploration, false))}
      />
      <p className="text-muted text-xs">
        {isOwnRecord ? (
          "Memory snapshots and entropy are the submitter's own record. The server cannot check that they come from the run."
        ) : (
          <>
            This run recorded no snapshots of its memory. With <code>memory</code> or <code>changes</code> on each step,
            they would show here.
          </>
        )}
      </p>
      {apart}
    </>
  );
}
