import { type Command, Option } from "commander";
import { InputError, parseAt } from "@/lib/core/bundle";
import { countOf, formatCount } from "@/lib/core/format-count";
import { ANCHORS, TASK } from "@/lib/local/models/anchors";
import type { ProbeOutcome, ProbePlan } from "@/lib/local/models/probe-settings";
import { describeTokens } from "@/lib/local/models/question";
import { declaredBy, withDeclaringFlags } from "./declaring";
import { IN_ARGUMENTS, maskPassword } from "./flags";
import { printable } from "./output";

type Flags = { anchor: keyof typeof ANCHORS; question?: string; endpoint: string };

const HELP = `
Examples:
  memboard probe run/ --endpoint http://127.0.0.1:8080/v1 --model qwen --out probed/
  memboard probe run.zip --endpoint https://api.openai.com/v1 --model gpt-4o-mini --out probed/ --dry-run

The endpoint's key, if it needs one, is read from OPENAI_API_KEY. After an interruption, the same command resumes.
Exits with 0 if every step has its probe, 1 if some have none, and 2 if the input or the endpoint cannot be used.`;

export function probeCommand(program: Command): void {
  const anchor = new Option("--anchor <name>", "the question to ask").choices(Object.keys(ANCHORS)).default("progress");
  const command = program
    .command("probe")
    .description("Write a run again as a bundle, with a belief-entropy probe on every step")
    .argument("<path>", "a result file, folder or archive that records memory")
    .requiredOption("--endpoint <url>", "an OpenAI-compatible address, with its /v1")
    .requiredOption("--model <name>", "the model to ask; MMPO asks the agent's own")
    .requiredOption("--out <folder>", "where to write the bundle")
    .addOption(anchor)
    .addOption(new Option("--question <text>", `your own question; ${TASK} stands for the task's`).conflicts("anchor"))
    .option("--key <file>", "the benchmark's key, where the run's files lack its questions")
    .option("--vocabulary <size>", "the tokenizer's size, which gives entropy an upper bound")
    .option("--alternatives <k>", "log-probabilities to ask for at each token (default: 20)")
    .option("--max-tokens <n>", "the longest reply (default: 256)")
    .option("--concurrency <n>", "calls at a time (default: 4)")
    .option("--timeout <seconds>", "for each try (default: 120)")
    .option("--retries <n>", "after a time-out or server fault (default: 4)")
    .option("--dry-run", "only say how many calls and tokens it would take")
    .addHelpText("after", HELP);
  withDeclaringFlags(command).action(probe);
}

const say = (text: string): void => console.error(printable(text));
/** Of a list of warnings or of steps, only this many are printed. */
const MOST_LISTED = 5;

function showPlan({ steps, memories, calls, tokens, notices }: ProbePlan): void {
  for (const { message } of notices.slice(0, MOST_LISTED)) say(`warning: ${message}`);
  const known = calls < memories ? `, ${formatCount(memories - calls)} already probed` : "";
  say(
    `${countOf(calls, "call")} to make: ${countOf(steps, "step")} with ${countOf(memories, "different memory", "different memories")}${known}.`,
  );
  if (calls) say(`That is ${describeTokens(tokens)}.`);
}

/** A terminal gets one line that counts up, and a log a line at each tenth. */
function showProgress(calls: number, of: number): void {
  const line = `${formatCount(calls)} of ${countOf(of, "call")}`;
  if (process.stderr.isTTY) process.stderr.write(`${line}${calls === of ? "\n" : "\r"}`);
  else if (Math.floor((10 * calls) / of) > Math.floor((10 * (calls - 1)) / of)) say(line);
}

function showOutcome({ probed, truncated, unprobed }: ProbeOutcome, out: string): void {
  say(`Wrote ${out}, with a probe on ${countOf(probed, "step")}.`);
  if (truncated) say(`On ${countOf(truncated, "step")} the reply reached --max-tokens, and is marked as truncated.`);
  if (unprobed.length === 0) return;
  say(
    `There is no probe on ${countOf(unprobed.length, "step")}${unprobed.length > MOST_LISTED ? ", such as these" : ""}:`,
  );
  for (const line of unprobed.slice(0, MOST_LISTED)) say(`  ${line}`);
  process.exitCode = 1;
}

async function probe(path: string, flags: Flags): Promise<void> {
  const { probeUpload } = await import("@/lib/local/models/probe");
  const { ProbeSettings } = await import("@/lib/local/models/probe-settings");
  const { ModelError } = await import("@/lib/local/models/model-error");
  const question = flags.question ?? ANCHORS[flags.anchor];
  const endpoint = maskPassword(flags.endpoint);
  const settings = parseAt(ProbeSettings, { ...flags, endpoint, question }, IN_ARGUMENTS);
  try {
    const outcome = await probeUpload(path, settings, await declaredBy(flags), {
      onPlan: showPlan,
      onProgress: showProgress,
    });
    if (outcome) showOutcome(outcome, settings.out);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const remedy =
      error.kind === "refused"
        ? "Check the address, the model and OPENAI_API_KEY, and that the model gives log-probabilities."
        : "The replies so far are kept: run the same command to resume.";
    throw new InputError({ file: settings.endpoint }, printable(error.message), remedy);
  }
}
