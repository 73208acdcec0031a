import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { SqlDriverAdapter, SqlDriverAdapterFactory, Transaction } from "@prisma/driver-adapter-utils";
import pLimit from "p-limit";

const NAME = { provider: "sqlite", adapterName: "sqlite" } as const;

/**
 * Prisma's adapter has one connection, so a write made during another request's transaction is undone with it. And it
 * takes the write lock late, which fails at once if another process has written since. Here, writes take turns on a
 * connection of their own, and a transaction waits for the lock before it reads.
 */
export function sqliteAdapter(file: string): SqlDriverAdapterFactory {
  const factory = new PrismaBetterSqlite3({ url: `file:${file}`, timeout: 30_000 });
  return {
    ...NAME,
    async connect() {
      const [reader, writer] = [await factory.connect(), await factory.connect()];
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
          await reader.dispose();
          await inTurn(() => writer.dispose());
        },
      };
    },
  };
}

/** Hands out a transaction, and returns once it has ended. */
async function transact(writer: SqlDriverAdapter, begun: (transaction: Transaction) => void): Promise<void> {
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
