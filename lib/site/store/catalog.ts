import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { ArgType, SqlDriverAdapter, SqlDriverAdapterFactory } from "@prisma/driver-adapter-utils";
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
  /** The connections under that client. */
  var memboardDriver: SqlDriverAdapter | undefined;
}

const keepingDriver = (adapter: SqlDriverAdapterFactory): SqlDriverAdapterFactory => ({
  ...adapter,
  async connect() {
    globalThis.memboardDriver = await adapter.connect();
    return globalThis.memboardDriver;
  },
});

function connect(): PrismaClient {
  // Prisma plans each kind of query once, in WebAssembly. Optimising that at V8's usual point would double a start's work.
  setFlagsFromString("--wasm-tiering-budget=1000000000");
  const transactionOptions = { maxWait: 60_000, timeout: 60_000 };
  if (!environment().DATABASE_URL)
    return new PrismaClient({ adapter: keepingDriver(sqliteAdapter(catalogFile())), transactionOptions });
  const adapter = keepingDriver({
    provider: "postgres",
    adapterName: "pg",
    connect: async () => (await import("./engines/postgres")).connectPrisma(),
  });
  // Both clients come from one schema, so one type serves.
  return new PostgresClient({ adapter, transactionOptions }) as PrismaClient;
}

/** Opened on first use, so that building the site needs no database. */
export function catalog(): PrismaClient {
  globalThis.memboardCatalog ??= connect();
  return globalThis.memboardCatalog;
}

/**
 * The texts in a query's first column. For what every request reads several times: it goes past Prisma's client, which
 * takes many times as long as a small query does.
 */
export async function selectTexts(parts: TemplateStringsArray, ...args: string[]): Promise<string[]> {
  if (!globalThis.memboardDriver) await catalog().$connect();
  const driver = globalThis.memboardDriver;
  if (!driver) throw new Error("The catalog is closed.");
  const sql = parts.reduce((text, part, at) => text + (driver.provider === "sqlite" ? "?" : `$${at}`) + part);
  const argTypes = args.map((): ArgType => ({ scalarType: "string", arity: "scalar" }));
  return (await driver.queryRaw({ sql, args, argTypes })).rows.map(([text]) => String(text));
}

export async function closeCatalog(): Promise<void> {
  await globalThis.memboardCatalog?.$disconnect();
  globalThis.memboardDriver = undefined;
  globalThis.memboardCatalog = undefined;
}
