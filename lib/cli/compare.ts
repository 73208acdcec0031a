import type { Command } from "commander";
import { withDeclaringFlags } from "./declaring";
import { keyOption } from "./flags";
import { concludeComparison, type GateFlags, withGateFlags } from "./gate";
import { asReference, localWork } from "./local-work";
import { printLines } from "./output";

type Flags = GateFlags & { key?: string; json?: boolean };

const HELP = `
Examples:
  memboard compare before/ after/ --key key.jsonl
  memboard compare main.json branch.json --key locomo10.json --fail-on-regression --markdown

Differences are B minus A. Exits with 0, with 1 on a regression if --fail-on-regression is given, and with 2 if an input cannot be read.`;

export function compareCommand(program: Command): void {
  const command = program
    .command("compare")
    .description("Say what changed between two runs, and where each task went")
    .argument("<A>", "the reference: a result file, folder or archive")
    .argument("<B>", "the new run")
    .addOption(keyOption())
    .option("--json", "print the comparison as JSON")
    .addHelpText("after", HELP);
  withDeclaringFlags(withGateFlags(command)).action(compare);
}

async function compare(referencePath: string, path: string, flags: Flags): Promise<void> {
  const [{ compareUploads }, { withLocalSides }] = await Promise.all([
    import("@/lib/local/comparison"),
    import("@/lib/local/comparison/local"),
  ]);
  const work = await localWork(path, flags);
  const comparison = await withLocalSides(asReference(referencePath, work), (references) =>
    withLocalSides(work, (runs) => compareUploads(references, runs, flags.metric)),
  );
  const text = await concludeComparison(comparison, flags);
  await printLines([flags.json ? JSON.stringify(comparison, null, 2) : text]);
}
