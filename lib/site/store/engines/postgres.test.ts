import pg from "pg";
import { afterEach, expect, test, vi } from "vitest";
import { hasEngines, newEngines } from "@/lib/testing/engines";
import { migrate } from "../migrate";
import { connection, withPostgres } from "./postgres";

afterEach(() => vi.unstubAllEnvs());

/** What the driver makes of an address. Nothing connects. */
function readAs(address: string) {
  vi.stubEnv("DATABASE_URL", address);
  return new pg.Client(connection());
}

test("an address means what it means to psql", () => {
  expect(readAs("postgresql://ada@/board?host=/socket")).toMatchObject({
    user: "ada",
    database: "board",
    host: "/socket",
  });
  expect(readAs("postgresql://db.example/board?sslmode=require").ssl).toEqual({ rejectUnauthorized: false });
  expect(readAs("postgresql://db.example/board?sslmode=verify-full").ssl).toEqual({});
  expect(() => readAs("mysql://db.example/board")).toThrow("expected a postgresql:// address");
});

test.runIf(hasEngines)(
  "processes may migrate at once, and leave no lock on a session that a pooler keeps",
  async () => {
    vi.stubEnv("DATABASE_URL", (await newEngines()).DATABASE_URL);
    const end = vi.spyOn(pg.Client.prototype, "end").mockResolvedValue();
    await Promise.all([migrate(), migrate(), migrate()]);
    const sessions = [...end.mock.contexts];
    end.mockRestore();
    const held =
      "SELECT * FROM pg_locks JOIN pg_database d ON d.oid = database WHERE locktype = 'advisory' AND datname = current_database()";
    expect((await withPostgres((client) => client.query(held))).rows).toEqual([]);
    await Promise.all(sessions.map((session) => session.end()));
  },
);
