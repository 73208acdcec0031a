import { type Command, Option } from "commander";
import { InputError } from "@/lib/core/bundle";
import type { Comparison } from "@/lib/core/comparison";
import { IN_ARGUMENTS, metricOption } from "./flags";
import { printable } from "./output";

export type GateFlags = { metric?: string; markdown?: boolean; failOnRegression?: boolean };

/** The flags of a command that compares a run with a reference. */
export function withGateFlags(command: Command): Command {
  return command
    .addOption(metricOption())
    .addOption(new Option("--markdown", "print the comparison as Markdown, for a pull request").conflicts("json"))
    .option("--fail-on-regression", "exit with 1 on a drop by the paired test, or if tasks or runs were lost");
}

/** Sets the exit code, and gives the comparison as a person reads it. */
export async function concludeComparison(
  comparison: Comparison,
  { metric, markdown, failOnRegression }: GateFlags,
): Promise<string> {
  const tracks = [comparison, ...(comparison.others ?? [])].flatMap((pair) => pair.tracks);
  // A track that lacks the metric is compared by its headline, so a typo would otherwise pass the gate unnoticed.
  if (metric && comparison.regressions.length === 0 && !tracks.some((track) => track.metric === metric))
    throw new InputError(
      IN_ARGUMENTS,
      `the runs share no metric "${metric}".`,
      "Name one that `memboard score` lists for both.",
    );
  if (failOnRegression && comparison.regressions.length > 0) process.exitCode = 1;
  const { comparisonMarkdown, comparisonText } = await import("./comparison-text");
  return printable((markdown ? comparisonMarkdown : comparisonText)(comparison));
}
