import { readFileSync } from "node:fs";
import { Umzug } from "umzug";
import { InputError } from "@/lib/core/bundle";

export type Apply = (name: string, sql: string) => Promise<unknown>;

/** Applies, in order, the folder's migrations that `applied` does not name. */
export async function applyMigrations(folder: string, applied: string[], apply: Apply): Promise<void> {
  const umzug = new Umzug({
    logger: undefined,
    migrations: {
      glob: ["*.sql", { cwd: folder }],
      resolve: ({ name, path = "" }) => ({ name, up: () => apply(name, readFileSync(path, "utf8")) }),
    },
    storage: { executed: async () => applied, logMigration: async () => {}, unlogMigration: async () => {} },
  });
  if ((await umzug.executed()).length < applied.length)
    throw new InputError(
      { file: null },
      "A later version of Memboard wrote this data.",
      "Upgrade Memboard to open it.",
    );
  await umzug.up();
}
