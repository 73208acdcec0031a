import { environment } from "./environment";
import { logFault } from "./log";
import { post } from "./post";

const CHANNEL = "memboard-queue";

/** Spares a worker the wait for its next look at the catalog, which alone says what work there is. */
export function announceWork(): void {
  if (!environment().DATABASE_URL) post(CHANNEL, null);
  else import("./engines/boss").then(({ sendTicket }) => sendTicket()).catch(logFault("announcing work"));
}

/** Hears this process's own announcements or, with PostgreSQL, a share of every machine's. */
export async function onWorkAnnounced(work: () => Promise<void>): Promise<void> {
  if (environment().DATABASE_URL) return (await import("./engines/boss")).takeTickets(work);
  new BroadcastChannel(CHANNEL).onmessage = work;
}
