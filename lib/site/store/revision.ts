import { catalog } from "./catalog";

/**
 * A mark that changes whenever any process commits something that a page may show. The catalog's own triggers set it,
 * so no writer can forget to. The migration "revision" lists the tables that count.
 */
export async function catalogRevision(): Promise<string> {
  const [row] = await catalog().$queryRaw<{ mark: string }[]>`SELECT "mark" FROM "_revision"`;
  if (!row) throw new Error("The catalog gave no revision.");
  return row.mark;
}
