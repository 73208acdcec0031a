import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, extname } from "node:path";
import type { Command } from "commander";
import { InputError } from "@/lib/core/bundle";
import { formatCount } from "@/lib/core/format-count";
import type { Side } from "@/lib/local/comparison";
import type { LocalWork } from "@/lib/local/pipeline";
import { MOST_REPORTED_TASKS } from "@/lib/site/saved-report/limits";
import { withDeclaringFlags } from "./declaring";
import { keyOption, memoryOption, metricOption } from "./flags";
import { asReference, localWork, refuseSharedMemory } from "./local-work";
import { Progress } from "./progress";

type Flags = { out: string; key?: string; memory?: string; metric?: string; task?: string[] };

const HELP = `
Examples:
  memboard report run/ --key key.jsonl --out report.html
  memboard report before/ after/ --key key.jsonl --out change.html
  memboard report results.json --key locomo10.json --task "conv-26#3" --out one.html

With several runs the first is the reference, and --system and --param describe the last. The file shows a few failures of
each cause, or a few tasks that were broken and fixed. It opens in any browser, with no server.`;

export function reportCommand(program: Command): void {
  const command = program
    .command("report")
    .description("Write figures, comparison and failures as one HTML file")
    .argument("<paths...>", "result files, folders or archives")
    .requiredOption("--out <file>", "the HTML file to write")
    .addOption(keyOption())
    .addOption(memoryOption())
    .addOption(metricOption())
    .option(
      "--task <id>",
      `show this task and its trace (may be repeated, up to ${MOST_REPORTED_TASKS} times)`,
      (id, earlier: string[] = []) => [...earlier, id],
    )
    .addHelpText("after", HELP);
  withDeclaringFlags(command).action(report);
}

/** Checked before scoring, which may take a while. A slip such as `--out results.json` must not cost a result file. */
function requireWritable(out: string): void {
  const refuse = (problem: string, remedy: string): never => {
    throw new InputError({ file: out }, problem, remedy);
  };
  const found = statSync(out, { throwIfNoEntry: false });
  if (!statSync(dirname(out), { throwIfNoEntry: false })?.isDirectory())
    refuse("Its folder does not exist.", "Create the folder, or give --out another place.");
  if (found?.isDirectory()) refuse("This is a folder.", "Give --out a file, such as report.html.");
  if (found?.isFile() && found.size > 0 && !/^\.html?$/i.test(extname(out)))
    refuse("This file exists and is no HTML file, so it is not replaced.", "Give --out a name such as report.html.");
}

async function report(paths: string[], flags: Flags): Promise<void> {
  refuseSharedMemory(paths, flags);
  requireWritable(flags.out);
  const [{ withLocalSides }, { savedReportOf }, { renderReport }] = await Promise.all([
    import("@/lib/local/comparison/local"),
    import("@/lib/site/saved-report/content"),
    import("@/lib/site/saved-report/renderer"),
  ]);
  const progress = new Progress();
  const last = await localWork(paths.at(-1) ?? "", flags);
  const works = [...paths.slice(0, -1).map((path) => asReference(path, last)), last];
  // Each path's packs last only while its callback runs, so the callbacks nest.
  const gather = async ([work, ...rest]: LocalWork[], sides: Side[]): Promise<ReturnType<typeof savedReportOf>> => {
    if (work)
      return withLocalSides({ ...work, onProgress: progress.showScoring }, (found) =>
        gather(rest, [...sides, ...found]),
      );
    // A single upload that brings its own baseline is compared with that.
    const baseline = paths.length === 1 ? sides.find((side) => side.report.baseline) : undefined;
    const ordered = [...new Set([baseline ?? [], sides].flat())];
    return savedReportOf(ordered, { metric: flags.metric, tasks: flags.task });
  };
  const html = await renderReport(await gather(works, []).finally(() => progress.clear()));
  await writeFile(flags.out, html).catch((error: NodeJS.ErrnoException) => {
    throw new InputError({ file: flags.out }, `It cannot be written (${error.code}).`, "Give --out another place.");
  });
  console.error(`Wrote ${flags.out} (${formatCount(Math.ceil(Buffer.byteLength(html) / 1024))} KB).`);
}
