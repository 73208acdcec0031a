import type { Manifest, Memory, Result, Step } from "@/lib/core/bundle";
import { type Entry, MemoryState, UNNAMED, WHOLE_TEXT } from "@/lib/core/trace";
import type { Pack } from "@/lib/local/pack";
import { type ExportedFile, jsonLines } from "./key-export";

/** A scored run as a `memboard/1` bundle. Each line carries what the key said of its task, so it scores the same with or without one. */
export function packAsBundle(pack: Pack, manifest: Manifest, countMissingAsWrong = false): ExportedFile[] {
  return [
    { name: "manifest.json", lines: [`${JSON.stringify({ ...manifest, claims: undefined }, null, 2)}\n`] },
    { name: "results.jsonl", lines: jsonLines(resultsOf(pack, countMissingAsWrong)) },
    ...(pack.episodeCount() ? [{ name: "steps.jsonl", lines: jsonLines(stepsOf(pack)) }] : []),
  ];
}

const COUNTED_WRONG = { error: "It has no graded answer, and the run's owner chose to count it as wrong." };

function* resultsOf(pack: Pack, countMissingAsWrong: boolean): Generator<Result> {
  for (const row of pack.briefRows()) {
    const { task, result } = pack.lines(row);
    const isCounted = countMissingAsWrong && row.score === null && !result?.error && !result?.trial;
    if (!(result || isCounted) || "excluded" in task) continue;
    const metadata = task.metadata || result?.metadata ? { ...task.metadata, ...result?.metadata } : undefined;
    // The parsed line is this loop's own, and copying it would take as long as parsing it did.
    yield Object.assign(result ?? {}, task, { track: row.track, metadata }, isCounted ? COUNTED_WRONG : {});
  }
}

const isOurs = (id: string): boolean => id === WHOLE_TEXT || id.startsWith(UNNAMED);

function asRecorded(entries: Entry[]): Memory {
  const [first] = entries;
  if (entries.length === 1 && first?.id === WHOLE_TEXT && !first.pinned && !first.source) return first.text;
  return entries.map(({ id, ...entry }) => (id.startsWith(UNNAMED) ? entry : { id, ...entry }));
}

/** Memory is written as changes, except where that would need ids that its recorder never gave, or lose its order. */
function* stepsOf(pack: Pack): Generator<Step> {
  for (const { id: episode, trial, hasSnapshots } of pack.episodes()) {
    const memory = new MemoryState();
    for (const { delta, ...step } of pack.steps(episode, trial)) {
      memory.apply(delta);
      const whole = delta.order || delta.changes.some(({ id }) => isOurs(id));
      const recorded = whole ? { memory: asRecorded(memory.list()) } : { changes: delta.changes };
      yield { episode, trial, ...step, ...(hasSnapshots && recorded) };
    }
  }
}
