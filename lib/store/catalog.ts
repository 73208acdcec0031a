import { join } from "node:path";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import { PrismaClient } from "@/generated/sqlite/client";
import { dataFolder } from "./environment";

export type * from "@/generated/sqlite/client";
export { Prisma } from "@/generated/sqlite/client";

export const catalogFile = (): string => join(dataFolder(), "catalog.db");

let client: PrismaClient | undefined;

/** Opened on first use, so that building the site needs no database. */
export function catalog(): PrismaClient {
  if (client) return client;
  client = new PrismaClient({ adapter: new PrismaBetterSqlite3({ url: `file:${catalogFile()}`, timeout: 15_000 }) });
  // SQLite's default under a write-ahead log can lose an acknowledged commit in a power cut.
  client.$executeRaw`PRAGMA synchronous = FULL`.catch(console.error);
  return client;
}
