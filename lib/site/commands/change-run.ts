import { randomBytes } from "node:crypto";
import { nameAlone } from "@/lib/core/parameters";
import type { RunChange, RunSettings } from "@/lib/site/api/runs";
import { requireAdmin, requireMember, type Viewer } from "@/lib/site/auth/access";
import { isOffered, visibilityOf } from "@/lib/site/publication";
import { type RunView, requireOwnRun, requireRun } from "@/lib/site/queries/run";
import { baselinesFor, successorsOf } from "@/lib/site/queries/run-choices";
import { Refusal } from "@/lib/site/store/refusal";
import { deleteRun, type Edit, editRun } from "@/lib/site/store/run-life";
import { redeclaring } from "./redeclare";
import { eventOn, nameInHistory } from "./run-events";

function publishing(run: RunView, published: boolean): Edit | null {
  if (published === isOffered(run)) return null;
  const name = nameInHistory(run);
  // Withdrawing closes the traces, so a link that was shared before must stop opening them.
  if (!published)
    return {
      data: { withdrawnAt: new Date(), shareToken: null },
      event: eventOn(run, "withdrawn", `withdrew ${name}`),
    };
  return run.publishedAt
    ? { data: { withdrawnAt: null }, event: eventOn(run, "restored", `published ${name} again`) }
    : { data: { publishedAt: new Date() }, event: eventOn(run, "published", `published ${name}`) };
}

function sharing(run: RunView, shared: boolean): Edit | null {
  if (shared === (run.shareUrl !== null)) return null;
  const summary = `${shared ? "made a link to" : "revoked the link to"} ${nameInHistory(run)}`;
  const shareToken = shared ? randomBytes(18).toString("base64url") : null;
  return { data: { shareToken }, event: eventOn(run, "shared", summary, false) };
}

async function choosingBaseline(run: RunView, id: string | null): Promise<Edit | null> {
  if (id === run.baselineRunId) return null;
  const baseline = id === null ? null : (await baselinesFor(run)).find((choice) => choice.run === id);
  if (baseline === undefined)
    throw new Refusal("conflict", "A baseline needs the same reasoner and tasks, and must be public if the run is.");
  const chosen = baseline ? `“${nameAlone(baseline)}”` : "the site's choice";
  const event = eventOn(run, "baseline", `set the baseline of ${nameInHistory(run)} to ${chosen}`);
  return { data: { baselineRunId: id }, event: { ...event, isPublic: event.isPublic && baseline?.isPublic !== false } };
}

async function superseding(viewer: Viewer, run: RunView, id: string | null): Promise<Edit | null> {
  if (id === run.supersededById) return null;
  const data = { supersededById: id };
  if (id === null) return { data, event: eventOn(run, "restored", `put ${nameInHistory(run)} back on the boards`) };
  if (!(await successorsOf(run)).some((successor) => successor.id === id))
    throw new Refusal(
      "conflict",
      "Only a published run can be superseded, by another of its owner's on the same benchmark's boards.",
    );
  const successor = nameInHistory(await requireRun(viewer, id));
  return { data, event: eventOn(run, "superseded", `superseded ${nameInHistory(run)} with ${successor}`) };
}

/** The public record does not name the run, since its name may be why it was hidden. */
function hiding(run: RunView, hidden: boolean): Edit | null {
  if (hidden === (run.takenDownAt !== null)) return null;
  const event = eventOn(run, "hidden", hidden ? "hid a run" : "showed a hidden run again", run.publishedAt !== null);
  return { data: { takenDownAt: hidden ? new Date() : null }, event };
}

function marking(run: RunView, mark: "isReference" | "isControl", value: boolean): Edit | null {
  if (value === run[mark]) return null;
  if (value && mark === "isReference" && !run.scoring?.report.baseline)
    throw new Refusal("conflict", "Only a baseline can be a reference. Declare its kind first.");
  const what = mark === "isControl" ? "a control" : "a reference baseline";
  const summary = `${value ? "marked" : "unmarked"} ${nameInHistory(run)} as ${what}`;
  return { data: { [mark]: value }, event: eventOn(run, "marked", summary) };
}

/** Every change to a run, from a page or the API. If one part is refused, none is made. */
export async function changeRun(viewer: Viewer, id: string, change: RunChange): Promise<void> {
  const actor = requireMember(viewer);
  const run = await requireOwnRun(viewer, id);
  const { declared, published, shared, baselineRun, supersededBy, hidden, reference, control } = change;
  if ([hidden, reference, control].some((mark) => mark !== undefined)) requireAdmin(viewer);
  const edits = [
    declared !== undefined && (await redeclaring(viewer, run, declared)),
    published !== undefined && publishing(run, published),
    shared !== undefined && sharing(run, shared),
    baselineRun !== undefined && (await choosingBaseline(run, baselineRun)),
    supersededBy !== undefined && (await superseding(viewer, run, supersededBy)),
    hidden !== undefined && hiding(run, hidden),
    reference !== undefined && marking(run, "isReference", reference),
    control !== undefined && marking(run, "isControl", control),
  ];
  const isMade = await editRun(
    actor,
    run,
    edits.flatMap((edit) => edit || []),
  );
  // Another correction got in first, so this one is made again on top of it.
  if (!isMade) await changeRun(viewer, id, change);
}

export async function deleteOwnRun(viewer: Viewer, id: string): Promise<void> {
  const actor = requireMember(viewer);
  const run = await requireOwnRun(viewer, id);
  await deleteRun(actor, id, eventOn(run, "deleted", `deleted ${nameInHistory(run)}`));
}

export function runSettings(run: RunView): RunSettings {
  const { id, status, declared, shareUrl } = run;
  return {
    id,
    status,
    visibility: visibilityOf(run),
    declared,
    shareUrl,
    baselineRun: run.baselineRunId,
    supersededBy: run.supersededById,
    reference: run.isReference,
    control: run.isControl,
  };
}
