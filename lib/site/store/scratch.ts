import { mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { dataFolder } from "./environment";

const DAY_MS = 86_400_000;

/** Lends a folder on the data folder's own disk, from which a finished file can be renamed into place. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(dataFolder("scratch"), `${process.pid}-`));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    // Another user's process, such as root's backup.
    return String(error).includes("EPERM");
  }
}

/** Removes what processes that were killed left behind. */
export async function sweepScratch(): Promise<void> {
  const scratch = dataFolder("scratch");
  for (const name of await readdir(scratch)) {
    const folder = join(scratch, name);
    // A dead process's id may since have gone to another, as it always does in a container.
    const age = await stat(folder).then(
      ({ mtimeMs }) => Date.now() - mtimeMs,
      () => 0,
    );
    if (age > DAY_MS || !isAlive(Number.parseInt(name, 10))) await rm(folder, { recursive: true, force: true });
  }
}
