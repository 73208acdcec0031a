import type { Command } from "commander";
import { openDataFolder, requireDataFolder } from "./data-folder";

const runsIn = (count: number): string => `${count.toLocaleString("en")} ${count === 1 ? "run" : "runs"}`;

export function workerCommand(program: Command): void {
  program
    .command("worker")
    .description("Score queued runs, without serving the site")
    .addHelpText("after", "\nGive it the site's own settings. Any number may run at once: see docs/hosting.md.")
    .action(async () => (await import("@/lib/site/server/start")).startWorker());
}

export function backupCommand(program: Command): void {
  program
    .command("backup")
    .description("Write all that the site stores to one file, even while it runs")
    .argument("<file>", "the tar file to write")
    .addHelpText("after", "\nExample:\n  memboard backup /backups/memboard-$(date +%F).tar")
    .action(async (file: string) => {
      const [{ backUp }, { describeBytes }] = await Promise.all([
        import("@/lib/site/commands/backup"),
        import("@/lib/local/files"),
      ]);
      await requireDataFolder();
      const { runs, bytes, missing } = await backUp(file);
      console.log(`Backed up ${runsIn(runs)} to ${file} (${describeBytes(bytes)}).`);
      if (!missing.length) return;
      console.error(`error: The site has lost these files, so the backup lacks them too: ${missing.join(", ")}`);
      process.exitCode = 1;
    });
}

export function restoreCommand(program: Command): void {
  program
    .command("restore")
    .description("Make the site what it was at a backup, even while it runs")
    .argument("<file>", "a file from `memboard backup`")
    .option("--replace", "discard runs and keys that the backup lacks")
    .addHelpText("after", "\nExample:\n  MEMBOARD_DATA=/srv/memboard memboard restore memboard.tar")
    .action(async (file: string, flags: { replace?: boolean }) => {
      await openDataFolder();
      const { runs } = await (await import("@/lib/site/commands/restore")).restore(file, flags);
      console.log(`Restored ${runsIn(runs)} from ${file}.`);
    });
}
