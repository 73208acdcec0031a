import { readdir, rm } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { withTemporary } from "@/lib/local/files/temporary";
import { isAlive } from "@/lib/site/store/scratch";

/** Lends the name under which a backup is written until it is whole. First it removes the drafts of killed backups. */
export async function withDraftBeside<T>(file: string, use: (draft: string) => Promise<T>): Promise<T> {
  const folder = dirname(file);
  // Machines may share the folder, and each can tell only whether its own processes live.
  const prefix = `memboard-backup.${hostname()}.`;
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = name.startsWith(prefix) && name.slice(prefix.length).match(/^(\d+)\.partial$/)?.[1];
    if (pid && !isAlive(Number(pid))) await rm(join(folder, name), { force: true });
  }
  return withTemporary(join(folder, `${prefix}${process.pid}.partial`), use);
}
