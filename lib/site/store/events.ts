import { catalog, type Prisma } from "./catalog";
import { newId } from "./ids";

export type Actor = { id: string | null; name: string };

/** Whoever can run commands on the data folder. */
export const COMMAND_LINE: Actor = { id: null, name: "The command line" };

/** For what follows by itself from another's act. */
export const THE_SITE: Actor = { id: null, name: "The site" };

export type EventKind =
  | "published"
  | "restored"
  | "withdrawn"
  | "superseded"
  | "redeclared"
  | "memory"
  | "deleted"
  | "baseline"
  | "shared"
  | "hidden"
  | "marked"
  | "retried"
  | "key"
  | "erratum"
  | "benchmark"
  | "user"
  | "setting";

/** `summary` follows the actor's name: "withdrew …". */
export type NewEvent = {
  kind: EventKind;
  summary: string;
  isPublic?: boolean;
  runId?: string;
  benchmark?: string | null;
};

export async function recordEvent(
  actor: Actor,
  { isPublic = false, ...event }: NewEvent,
  client: Prisma.TransactionClient = catalog(),
): Promise<void> {
  await client.historyEvent.create({
    data: { id: newId(), actorId: actor.id, actorName: actor.name, isPublic, ...event },
  });
}
