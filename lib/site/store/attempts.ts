import { createHash } from "node:crypto";
import { z } from "zod";
import { Declared, declaredWhere, InputError } from "@/lib/core/bundle";
import { countOf } from "@/lib/core/format-count";
import { nameAlone, StoredParameters } from "@/lib/core/parameters";
import { catalog, type Prisma, type Run } from "./catalog";
import { Refusal } from "./refusal";
import { type Setting, setting } from "./settings";

// An attempt is an upload's run, graded in one way. Each is kept as an event, which deleting the run does not take back.

const DAY_MS = 86_400_000;
export const Quota = z.coerce.number().int().min(0).max(10_000).default(5);

const settingName = (benchmark: string): string => `quota:${benchmark}`;

const CHARGED = "charged-attempt";
const FREE = "attempt";
export const ATTEMPT_KINDS = [CHARGED, FREE];

/** How many runs a hidden key of this benchmark grades for one user in 24 hours. */
export const quotaOf = (benchmark: string): Setting<number> => setting(settingName(benchmark), Quota);

const OVER_QUOTA = "Over the daily quota.";
export const isOverQuota = ({ message }: { message: string }): boolean => message.startsWith(OVER_QUOTA);

export class OverQuota extends Refusal {
  constructor(
    readonly remedy: string,
    readonly retryAt?: Date,
  ) {
    super("too-many", `${OVER_QUOTA} ${remedy}`);
  }
}

/** The declared fields that can change a grade, as one text to compare. */
export const gradingOf = (declared: Declared): string =>
  JSON.stringify(
    Object.entries(declaredWhere(declared, (field) => declared[field.name] && !field.onlyDescribes)).sort(),
  );

function attemptId({ uploadId, part, declared }: Run, benchmark: string): string {
  return createHash("sha256")
    .update(JSON.stringify([uploadId, part, benchmark, gradingOf(Declared.parse(declared))]))
    .digest("hex")
    .slice(0, 32);
}

type Client = Prisma.TransactionClient;
/** `needed` is how many attempts the owner wants to make. */
type Demand = { ownerId: string; benchmark: string; needed: number };

/** Null if there is room. Admins can read the key, and so have no quota. */
export async function overQuota(
  { ownerId, benchmark, needed }: Demand,
  client: Client = catalog(),
): Promise<OverQuota | null> {
  if (await client.user.count({ where: { id: ownerId, role: "admin" } })) return null;
  const quota = Quota.parse((await client.setting.findUnique({ where: { name: settingName(benchmark) } }))?.value);
  const spent = await client.historyEvent.findMany({
    where: { kind: CHARGED, actorId: ownerId, benchmark, at: { gt: new Date(Date.now() - DAY_MS) } },
    orderBy: { at: "desc" },
  });
  if (spent.length + needed <= quota) return null;
  if (quota === 0) return new OverQuota(`An admin has closed ${benchmark} to new runs.`);
  const rule = `The hidden key of ${benchmark} grades ${countOf(quota, "run")} for each user in 24 hours`;
  const lastToLapse = spent[quota - needed];
  if (!lastToLapse) return new OverQuota(`${rule}, and this upload holds ${needed}. Send fewer at once.`);
  const retryAt = new Date(Math.ceil((lastToLapse.at.getTime() + DAY_MS) / 60_000) * 60_000);
  const when = retryAt.toISOString().slice(0, 16).replace("T", " at ");
  return new OverQuota(`${rule}. Come back on ${when} UTC.`, retryAt);
}

/**
 * Counts the attempts that these new scorings are, or throws if they are too many. It is part of the transaction that
 * makes them visible, so every way to a score passes here, and work that fails costs nothing.
 */
export async function countAttempts(transaction: Client, scorings: string[]): Promise<void> {
  const made = await transaction.scoring.findMany({
    where: { id: { in: scorings } },
    select: {
      benchmark: true,
      hiddenKey: true,
      system: true,
      parameters: true,
      run: { include: { owner: true } },
      tracks: { select: { keyVersion: true } },
    },
  });
  const owing = new Map<string, Prisma.HistoryEventUncheckedCreateInput[]>();
  for (const { benchmark, hiddenKey, system, parameters, run, tracks } of made) {
    if (!benchmark) continue;
    const id = attemptId(run, benchmark);
    const known = await transaction.historyEvent.findUnique({ where: { id } });
    const event = { id, actorId: run.ownerId, actorName: run.owner.name, runId: run.id, benchmark, isPublic: false };
    const summary = `had “${nameAlone({ system, parameters: StoredParameters.parse(parameters) })}” scored`;
    // A run that was published before its key was hidden is scored again for free. A private one is charged, or a user
    // could pile up uploads beforehand to get round the quota.
    const stoodBefore = tracks.every(
      ({ keyVersion: key }) => !key?.hidden || (run.publishedAt && run.publishedAt < key.createdAt),
    );
    if (known?.kind === CHARGED || (known && stoodBefore)) continue;
    if (!hiddenKey) await transaction.historyEvent.create({ data: { ...event, summary, kind: FREE } });
    else owing.set(benchmark, [...(owing.get(benchmark) ?? []), { ...event, summary, kind: CHARGED, at: new Date() }]);
  }
  const ownerId = made[0]?.run.ownerId ?? "";
  for (const [benchmark, events] of owing) {
    // Writing the owner's row first makes two workers with runs of one owner take turns.
    await transaction.user.update({ where: { id: ownerId }, data: { updatedAt: new Date() } });
    const refusal = await overQuota({ ownerId, benchmark, needed: events.length }, transaction);
    if (refusal) throw new InputError({ file: null }, OVER_QUOTA, refusal.remedy);
    for (const event of events)
      await transaction.historyEvent.upsert({ where: { id: event.id }, create: event, update: event });
  }
}

/** How many runs an owner has had scored on a benchmark: private, withdrawn and deleted ones too. */
export async function attemptCount(ownerId: string, benchmark: string): Promise<number> {
  const where = { actorId: ownerId, benchmark, kind: { in: ATTEMPT_KINDS } };
  return (await catalog().historyEvent.groupBy({ by: ["runId"], where })).length;
}
