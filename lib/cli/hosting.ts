import type { Command } from "commander";
import { countOf } from "@/lib/core/format-count";
import { openDataFolder, requireDataFolder } from "./data-folder";

export function workerCommand(program: Command): void {
  program
    .command("worker")
    .description("Score queued runs, without serving the site")
    .addHelpText(
      "after",
      "\nGive it the site's own settings. Any number may run at once: see the site's /docs/hosting.",
    )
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
      const { file: written, runs, bytes, faulty } = await backUp(file);
      console.log(`Backed up ${countOf(runs, "run")} to ${written} (${describeBytes(bytes)}).`);
      if (!faulty.length) return;
      const kept = written === file ? "" : ` The older ${file} is kept.`;
      console.error(`error: These files are lost or damaged, on the site and so in the backup: ${faulty.join(", ")}.`);
      console.error(`Run \`memboard check\` to mend them, and back up again.${kept}`);
      process.exitCode = 1;
    });
}

export function checkCommand(program: Command): void {
  program
    .command("check")
    .description("Verify every stored file against its hash, and rebuild what can be rebuilt")
    .option("--from <backup>", "take lost or damaged files from this backup")
    .addHelpText("after", "\nThe site may be running. Exit 0: all is whole now; 1: some file is still lost or damaged.")
    .action(async ({ from }: { from?: string }) => {
      await requireDataFolder();
      const { files, faults } = await (await import("@/lib/site/commands/check-store")).checkStore(from);
      for (const { name, outcome } of faults) console.log(`${name} was lost or damaged. ${outcome}`);
      const left = faults.filter(({ isMended }) => !isMended).length;
      const verdict = left ? `${left} could not be mended. With --from, a backup can supply them.` : "All are whole.";
      console.log(`Checked ${countOf(files, "file")}. ${verdict}`);
      process.exitCode = left ? 1 : 0;
    });
}

export function restoreCommand(program: Command): void {
  program
    .command("restore")
    .description("Make the site what it was at a backup, even while it runs")
    .argument("<file>", "a file from `memboard backup`")
    .option("--replace", "discard newer runs, keys and notes, and reopen what has been closed since")
    .addHelpText("after", "\nExample:\n  MEMBOARD_DATA=/srv/memboard memboard restore memboard.tar")
    .action(async (file: string, flags: { replace?: boolean }) => {
      await openDataFolder();
      const { runs } = await (await import("@/lib/site/commands/restore")).restore(file, flags);
      console.log(`Restored ${countOf(runs, "run")} from ${file}.`);
    });
}
