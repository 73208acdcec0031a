import { firstAdminLink } from "@/lib/auth/invitations";
import { authSecret } from "@/lib/auth/secret";
import { dataFolder, siteUrl } from "@/lib/store/environment";
import { migrate } from "@/lib/store/migrate";
import { serveSite } from "./serve";
import { superviseWorker } from "./supervise";

/** Migrates, serves and starts the worker, and keeps going until a signal comes. */
export async function startSite(): Promise<void> {
  await migrate();
  authSecret();
  const site = await serveSite();
  const worker = superviseWorker();
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      worker.stop();
      site.close();
      process.exit();
    });
  }
  const link = await firstAdminLink();
  const welcome = link ? `\n\nTo become its first admin, open this link. It works once.\n\n  ${link}\n` : "";
  console.log(`Memboard is at ${siteUrl()}, and keeps its data in ${dataFolder()}${welcome}`);
}
