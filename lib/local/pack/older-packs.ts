import type { Database } from "@/lib/local/sqlite";
import { PACK_VERSION } from "./schema";

/**
 * A pack never changes, and permanent links open old ones. SQLite looks among temporary views first, so these give an
 * older pack today's tables, with nothing in the columns that it lacks.
 */
const VIEWS_BY_VERSION: Record<number, string> = {
  1: `
    CREATE TEMP VIEW task AS
      SELECT *, NULL AS miss, NULL AS dispute, NULL AS lostAt, NULL AS askedAt, NULL AS cluster FROM main.task;
    CREATE TEMP VIEW task_count AS SELECT *, NULL AS miss, NULL AS dispute, NULL AS lostAt FROM main.task_count;
    CREATE TEMP VIEW loss AS
      SELECT * FROM main.loss UNION ALL
      SELECT NULL, episode, trial, step, max(facts), sum(tasks), sum(failed), min(example)
      FROM main.loss GROUP BY episode, trial, step;
    CREATE TEMP TABLE memory_size (track, band, chars, tasks, answered);`,
  [PACK_VERSION]: "",
};

/** Makes a pack of any released version read as one of today's, and refuses any other file. Returns its version. */
export function readAsCurrent(db: Database): number {
  const version = Number(db.pragma("user_version", { simple: true }));
  const views = VIEWS_BY_VERSION[version];
  if (views === undefined)
    throw new Error(
      `This pack is of version ${version}, and this Memboard reads 1 to ${PACK_VERSION}. Upgrade Memboard.`,
    );
  db.exec(views);
  return version;
}
