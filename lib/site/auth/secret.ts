import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { catalog } from "@/lib/site/store/catalog";
import { dataFolder } from "@/lib/site/store/environment";

const newSecret = (): string => randomBytes(32).toString("base64url");

/** Signs session cookies. Unless the environment gives one, the first start creates it. */
export function authSecret(): string {
  if (process.env.MEMBOARD_SECRET) return process.env.MEMBOARD_SECRET;
  const file = join(dataFolder(), "auth-secret");
  if (!existsSync(file)) {
    // Linked into place, so that a crash leaves no empty secret, and of two first starts one wins.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, newSecret(), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, "utf8");
}

/** Gives this process the secret of every other that has the same catalog. */
export async function shareAuthSecret(): Promise<void> {
  if (process.env.MEMBOARD_SECRET) return;
  const name = "auth";
  // With a field to update, this is one statement, which two first starts cannot both win.
  const shared = await catalog().secret.upsert({
    where: { name },
    create: { name, value: newSecret() },
    update: { name },
  });
  process.env.MEMBOARD_SECRET = shared.value;
}
