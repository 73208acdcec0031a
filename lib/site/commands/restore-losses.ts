import { PUBLIC_RUNS } from "@/lib/site/publication";
import { catalog } from "@/lib/site/store/catalog";
import { withCopy } from "@/lib/site/store/catalog-copy";
import { Refusal } from "@/lib/site/store/refusal";
import { SANDBOX_OWNER } from "@/lib/site/store/sandbox-owner";
import { SANDBOX } from "@/lib/site/store/sandbox-runs";

/** `PUBLIC_RUNS` in SQL, since a backup's catalog is read without Prisma. */
const PUBLIC = "SELECT id FROM Run WHERE publishedAt IS NOT NULL AND withdrawnAt IS NULL AND hiddenAt IS NULL";

/** Refuses a restore that would discard what people have added since the backup, or open what they have closed. */
export async function refuseToLose(copy: string): Promise<void> {
  const inBackup = (sql: string): Promise<Set<string>> =>
    withCopy(copy, (db) => new Set(db.prepare<[], string>(sql).pluck().all()));
  const lacking = async (sql: string, ids: string[]): Promise<number> => {
    const kept = await inBackup(sql);
    return ids.filter((id) => !kept.has(id)).length;
  };
  const having = async (sql: string, ids: string[]): Promise<number> => ids.length - (await lacking(sql, ids));
  const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);
  const select = { id: true };

  // The sandbox, which every new site makes for itself, is no loss.
  const runs = await catalog().run.findMany({ where: { ownerId: { not: SANDBOX_OWNER.id } }, select });
  const keys = await catalog().keyVersion.findMany({ where: { benchmark: { not: SANDBOX } }, select });
  const notes = await catalog().taskNote.findMany({ select: { runId: true, text: true } });
  const closed = await catalog().run.findMany({ where: { NOT: PUBLIC_RUNS, currentId: { not: null } }, select });
  const disabled = await catalog().user.findMany({ where: { disabledAt: { not: null } }, select });
  const losses: [count: number, what: string][] = [
    [await lacking("SELECT id FROM Run", idsOf(runs)), "lacks # of this site's runs"],
    [await lacking("SELECT id FROM KeyVersion", idsOf(keys)), "lacks # of its key versions"],
    [
      await lacking(
        "SELECT runId || text FROM TaskNote",
        notes.map(({ runId, text }) => runId + text),
      ),
      "lacks # of its notes",
    ],
    [await having(PUBLIC, idsOf(closed)), "would publish # of its withdrawn or hidden runs again"],
    [
      await having("SELECT id FROM User WHERE disabledAt IS NULL", idsOf(disabled)),
      "would let # of its disabled users in again",
    ],
  ];
  const found = losses.flatMap(([count, what]) => (count ? what.replace("#", String(count)) : []));
  if (found.length === 0) return;
  const problem = `The backup ${new Intl.ListFormat("en-GB").format(found)}, so nothing was changed.`;
  throw new Refusal("conflict", `${problem} Add --replace to restore it all the same.`);
}
