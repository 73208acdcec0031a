import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "@/lib/core/bundle";

/** Readies the data folder for a command that works on it directly, whether or not the site is running. */
export async function openDataFolder(): Promise<void> {
  await (await import("@/lib/site/store/migrate")).migrate();
}

/** As `openDataFolder`, but never starts a new site: a backup of the wrong folder must not look like a success. */
export async function requireDataFolder(): Promise<void> {
  const { DATABASE_URL, MEMBOARD_DATA } = (await import("@/lib/site/store/environment")).environment();
  if (!DATABASE_URL && !existsSync(join(MEMBOARD_DATA, "catalog.db")))
    throw new InputError({ file: resolve(MEMBOARD_DATA) }, "no site keeps its data here.", "Set MEMBOARD_DATA.");
  await openDataFolder();
}
