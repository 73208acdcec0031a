import pg from "pg";
import PgBoss from "pg-boss";
import { logFault } from "../log";
import { connection } from "./postgres";

// A ticket tells one free worker to look at the catalog. It names no run, so losing or doubling one does no harm.
const QUEUE = "work";

const through = (client: pg.Pool | pg.Client): PgBoss.Db => ({
  executeSql: (text, values) => client.query(text, values),
});

/** Creates or upgrades pg-boss's own tables. */
export async function installBoss(client: pg.Client): Promise<void> {
  const boss = await new PgBoss({ db: through(client), supervise: false, schedule: false }).start();
  await boss.createQueue(QUEUE);
  await boss.stop({ graceful: false });
}

let shared: PgBoss | undefined;

function boss(): PgBoss {
  if (shared) return shared;
  const pool = new pg.Pool({ ...connection(), max: 2 }).on("error", logFault("a database connection"));
  shared = new PgBoss({ db: through(pool), migrate: false, schedule: false, deleteAfterHours: 1 });
  return shared.on("error", logFault("pg-boss"));
}

export async function sendTicket(): Promise<void> {
  await boss().send(QUEUE, {}, { retryLimit: 0, retentionHours: 1 });
}

/** No further ticket comes to this process until `work` has returned. */
export async function takeTickets(work: () => Promise<void>): Promise<void> {
  await boss().start();
  await boss().work(QUEUE, { pollingIntervalSeconds: 0.5 }, work);
}
