import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { PrismaClient as PostgresClient } from "@/generated/postgresql/client";
import { PrismaClient } from "@/generated/sqlite/client";
import { sqliteAdapter } from "./engines/sqlite-adapter";
import { dataFolder, environment } from "./environment";

export type * from "@/generated/sqlite/client";
export { Prisma } from "@/generated/sqlite/client";

export const catalogFile = (): string => join(dataFolder(), "catalog.db");

declare global {
  /** Pages and the server around them are bundled apart. With a client each, one could block on the other's lock. */
  var memboardCatalog: PrismaClient | undefined;
}

function connect(): PrismaClient {
  // Prisma plans each kind of query once, in WebAssembly. Optimising that at V8's usual point would double a start's work.
  setFlagsFromString("--wasm-tiering-budget=1000000000");
  const transactionOptions = { maxWait: 60_000, timeout: 60_000 };
  if (!environment().DATABASE_URL)
    return new PrismaClient({ adapter: sqliteAdapter(catalogFile()), transactionOptions });
  const adapter = {
    provider: "postgres",
    adapterName: "pg",
    connect: async () => (await import("./engines/postgres")).connectPrisma(),
  } as const;
  // Both clients come from one schema, so one type serves.
  return new PostgresClient({ adapter, transactionOptions }) as PrismaClient;
}

/** Opened on first use, so that building the site needs no database. */
export function catalog(): PrismaClient {
  globalThis.memboardCatalog ??= connect();
  return globalThis.memboardCatalog;
}

export async function closeCatalog(): Promise<void> {
  await globalThis.memboardCatalog?.$disconnect();
  globalThis.memboardCatalog = undefined;
}
