import type { Change, Step } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Identified } from "./history";

const changeOf = ({ op, id, text, source }: Identified): Change =>
  op === "delete" ? { op, id } : { op: "add", id, text, source };

/**
 * A conversation's steps. Writes whose session is unknown go in steps of their own after the last session: one with the
 * versions that were later replaced or deleted, if there are any, and one with the store as it ended.
 */
export function stepsOf(episode: string, history: Identified[], sessions: readonly Step[]): Step[] {
  const dated = new Map<number, Change[]>();
  const undated: Identified[] = [];
  const lastStep = new Map<string, number | undefined>();
  const texts = new Map<string, string | undefined>();
  for (const write of history) {
    const text = write.op === "delete" ? undefined : write.text;
    const before = lastStep.has(write.id) ? lastStep.get(write.id) : -Infinity;
    if (texts.get(write.id) === text) continue;
    texts.set(write.id, text);
    // An entry's writes keep their order, so one that follows an undated write is undated too.
    const step = write.step === undefined || before === undefined ? undefined : Math.max(write.step, before);
    lastStep.set(write.id, step);
    if (step === undefined) undated.push(write);
    else dated.get(step)?.push(changeOf(write)) ?? dated.set(step, [changeOf(write)]);
  }
  const steps: Step[] = [...dated].sort(([a], [b]) => a - b).map(([step, changes]) => ({ episode, step, changes }));

  const [earlier, final]: [Change[], Change[]] = [[], []];
  for (const [id, writes] of groupBy(undated, (write) => write.id)) {
    const versions = writes.slice(0, -1).filter(({ op }) => op !== "delete");
    for (const [at, version] of versions.entries()) {
      const ownId = at === versions.length - 1 ? id : `${id} (version ${at + 1})`;
      earlier.push(changeOf({ ...version, id: ownId }));
      if (ownId !== id) final.push({ op: "delete", id: ownId });
    }
    final.push(...writes.slice(-1).map(changeOf));
  }
  let step = [...sessions, ...steps].reduce((last, { step }) => Math.max(last, step), 0);
  if (earlier.length) steps.push({ episode, step: ++step, undated: "earlier", changes: earlier });
  if (final.length) steps.push({ episode, step: ++step, undated: "final", changes: final });
  return steps;
}
