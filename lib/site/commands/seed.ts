import { z } from "zod";
import { setting } from "@/lib/site/store/settings";

/** Set once the runs are queued, and never unset: runs that an admin removes do not come back. */
const seeded = setting("sandbox-seeded", z.boolean().default(false));

/** Only a first start loads the sandbox and the importers, which a server would otherwise hold for nothing. */
export async function seedSandbox(): Promise<void> {
  if (process.env.MEMBOARD_SANDBOX === "off" || (await seeded.get())) return;
  await (await import("./sandbox-uploads")).uploadSandbox();
  await seeded.set(true);
}
