import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { HAS_CURRENT_DRIVER } from "@/lib/local/sqlite-driver.mjs";
import { reference, SEED } from "./inputs";
import { node, nodeIn } from "./measure";

export const TASKS = 111_000;

export type Floor = {
  /** Writes a run of this many tasks, and its key. */
  make(tasks: number, folder: string): Promise<unknown>;
  /** A run of 111,000 tasks that it has made. */
  large: string;
  /** How long the least work that could store that run takes. */
  seconds(): Promise<number>;
};

/** Null without the reference folder. */
export async function floorIn(folder: string): Promise<Floor | null> {
  const [maker, script] = [reference("tools/make-qa-run.mjs"), reference("tools/floor.mjs")];
  if (!maker || !script) return null;
  // The script loads its packages from where it runs, and is to have the SQLite driver that Memboard has on this Node.
  const packages = { zod: "zod", "better-sqlite3": HAS_CURRENT_DRIVER ? "better-sqlite3-13" : "better-sqlite3" };
  const cwd = join(folder, "floor");
  mkdirSync(join(cwd, "node_modules"), { recursive: true });
  for (const [name, own] of Object.entries(packages))
    symlinkSync(resolve("node_modules", own), join(cwd, "node_modules", name), "junction");
  const make: Floor["make"] = (tasks, to) => node(maker, String(tasks), to, String(SEED));
  const large = join(cwd, "large");
  await make(TASKS, large);
  return { make, large, seconds: async () => (await nodeIn(cwd, script, large)).seconds };
}
