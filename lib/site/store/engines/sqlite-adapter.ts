import type { SqlDriverAdapterFactory, Transaction } from "@prisma/driver-adapter-utils";
import pLimit from "p-limit";
import { SqliteQueries } from "./sqlite-queries";

const NAME = { provider: "sqlite", adapterName: "sqlite" } as const;

/**
 * Prisma's adapter for SQLite. Writes take turns on a connection of their own. Otherwise a write could land inside
 * another request's transaction, and be rolled back with it. A transaction takes the write lock before it reads, since
 * taking it later fails if another process has written meanwhile.
 */
export function sqliteAdapter(file: string): SqlDriverAdapterFactory {
  return {
    ...NAME,
    async connect() {
      const [reader, writer] = [new SqliteQueries(file), new SqliteQueries(file)];
      // SQLite's default under a write-ahead log can lose an acknowledged commit in a power cut.
      await writer.executeScript("PRAGMA synchronous = FULL");
      const inTurn = pLimit(1);
      return {
        ...NAME,
        queryRaw: (query) =>
          query.sql.startsWith("SELECT") ? reader.queryRaw(query) : inTurn(() => writer.queryRaw(query)),
        executeRaw: (query) => inTurn(() => writer.executeRaw(query)),
        executeScript: (script) => inTurn(() => writer.executeScript(script)),
        startTransaction: () => new Promise((begun, failed) => inTurn(() => transact(writer, begun)).catch(failed)),
        async dispose() {
          reader.close();
          await inTurn(() => writer.close());
        },
      };
    },
  };
}

/** Hands out a transaction, and returns once it has ended. */
async function transact(writer: SqliteQueries, begun: (transaction: Transaction) => void): Promise<void> {
  await writer.executeScript("BEGIN IMMEDIATE");
  await new Promise<void>((ended) => {
    async function rollback(): Promise<void> {
      try {
        await writer.executeScript("ROLLBACK");
      } catch {
        // On a full disk, SQLite has already rolled back.
      }
      ended();
    }
    begun({
      ...NAME,
      options: { usePhantomQuery: true },
      queryRaw: (query) => writer.queryRaw(query),
      executeRaw: (query) => writer.executeRaw(query),
      rollback,
      async commit() {
        try {
          await writer.executeScript("COMMIT");
          ended();
        } catch (error) {
          await rollback();
          throw error;
        }
      },
    });
  });
}
