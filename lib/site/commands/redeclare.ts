import { Declared, describeChanges } from "@/lib/core/bundle";
import { withoutCredentials } from "@/lib/local/pipeline/credentials";
import { isAdmin, type Viewer } from "@/lib/site/auth/access";
import type { RunView } from "@/lib/site/queries/run";
import { gradingOf } from "@/lib/site/store/attempts";
import { toJson } from "@/lib/site/store/json";
import { Refusal } from "@/lib/site/store/refusal";
import type { Edit } from "@/lib/site/store/run-life";
import { requireRoom } from "@/lib/site/store/storage";
import { requireQuota } from "./quota";
import { eventOn, nameInHistory } from "./run-events";

/** Corrects some declared fields, null clearing one. With none to correct, it retries a run that failed. */
export async function redeclaring(viewer: Viewer, run: RunView, given: object): Promise<Edit | null> {
  const kept = Object.entries({ ...run.declared, ...given }).filter(([, value]) => value);
  const declared = withoutCredentials(Declared.parse(Object.fromEntries(kept)));
  const changes = describeChanges(run.declared, declared);
  if (changes.length === 0 && run.status !== "failed") return null;
  const { scoring } = run;
  if (scoring?.hiddenKey && declared.countMissingAsWrong && !run.declared.countMissingAsWrong)
    throw new Refusal("conflict", "A hidden key grades only full runs, so missing tasks cannot count as wrong.");
  const benchmark = (declared.benchmark ?? scoring?.report.benchmark)?.toLowerCase();
  const isRegraded = benchmark !== scoring?.report.benchmark || gradingOf(declared) !== gradingOf(run.declared);
  // A failed run may be going back to a grading that the quota has counted already, so that check is left to the
  // worker.
  if (isRegraded && run.status !== "failed") await requireQuota(run.ownerId, { benchmark, track: declared.track });

  // Only a new grading writes another pack.
  if (isRegraded) await requireRoom(run.ownerId, 0);

  if (changes.length === 0)
    return { data: {}, event: eventOn(run, "retried", `retried ${nameInHistory(run)}`, false), rescore: true };
  // An admin made it a reference under its old fields, so an owner's correction takes that mark away.
  const data = { declared: toJson(declared), isReference: run.isReference && isAdmin(viewer) };
  return {
    data,
    event: eventOn(run, "redeclared", `corrected ${nameInHistory(run)}: ${changes.join("; ")}`),
    rescore: true,
  };
}
