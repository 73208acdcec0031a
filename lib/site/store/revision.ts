import { catalog } from "./catalog";
import { catalogProvider } from "./environment";

/** A mark that changes whenever any process commits to the catalog. It means nothing to another process. */
export async function catalogRevision(): Promise<string> {
  // SQLite counts the commits of other connections, and the one that reads never writes.
  const [row] = await (catalogProvider() === "postgresql"
    ? catalog().$queryRaw<{ mark: string }[]>`SELECT pg_current_snapshot()::text AS mark`
    : catalog().$queryRaw<{ mark: string }[]>`SELECT CAST(data_version AS TEXT) AS mark FROM pragma_data_version`);
  if (!row) throw new Error("The catalog gave no revision.");
  return row.mark;
}
