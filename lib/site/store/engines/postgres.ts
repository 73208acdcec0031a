import { PrismaPg } from "@prisma/adapter-pg";
import type { SqlDriverAdapter, SqlQuery, SqlQueryable } from "@prisma/driver-adapter-utils";
import pg from "pg";
import { InputError } from "@/lib/core/bundle";
import { environment } from "../environment";
import { logFault } from "../log";

/** As psql reads it, `sslmode=require` encrypts without checking the certificate. The driver does so only if told to. */
const asPsqlReads = (address = ""): string =>
  /[?&]sslmode=(require|prefer)\b/.test(address) && !address.includes("uselibpqcompat=")
    ? `${address}&uselibpqcompat=true`
    : address;

export const connection = (): pg.PoolConfig => ({
  connectionString: asPsqlReads(environment().DATABASE_URL),
  connectionTimeoutMillis: 30_000,
  keepAlive: true,
  allowExitOnIdle: true,
});

/** PostgreSQL refuses the NUL character, which an upload or an address may hold anywhere. */
export const withoutNul = (value: unknown): unknown =>
  typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value;

function replacingNul<Target extends SqlQueryable>(target: Target): Target {
  const clean = (query: SqlQuery): SqlQuery => ({
    ...query,
    args: query.args.map(withoutNul),
  });
  const [queryRaw, executeRaw] = [target.queryRaw.bind(target), target.executeRaw.bind(target)];
  target.queryRaw = (query) => queryRaw(clean(query));
  target.executeRaw = (query) => executeRaw(clean(query));
  return target;
}

export async function connectPrisma(): Promise<SqlDriverAdapter> {
  const adapter = await new PrismaPg(connection(), { onPoolError: logFault("a database connection") }).connect();
  const startTransaction = adapter.startTransaction.bind(adapter);
  adapter.startTransaction = async (level) => replacingNul(await startTransaction(level));
  return replacingNul(adapter);
}

/** Lends a connection of its own. Closing it undoes any transaction left open, and frees its locks. */
export async function withPostgres<T>(use: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client(connection()).on("error", logFault("a database connection"));
  await client.connect().catch((cause: Error) => {
    const problem = `PostgreSQL could not be reached (${cause.message}).`;
    throw new InputError({ file: "DATABASE_URL" }, problem, "Check the address, and that the database exists.", {
      cause,
    });
  });
  try {
    return await use(client);
  } finally {
    await client.end();
  }
}
