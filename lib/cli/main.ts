import { Command, CommanderError } from "commander";
import { tuneEngine } from "@/lib/local/pipeline/engine";
import { version } from "@/package.json";
import { passwordCommand, tokenCommand } from "./accounts";
import { benchmarkCommand } from "./benchmark";
import { compareCommand } from "./compare";
import { explainError } from "./errors";
import { backupCommand, checkCommand, restoreCommand, workerCommand } from "./hosting";
import { keyCommand } from "./key";
import { probeCommand } from "./probe";
import { reportCommand } from "./report";
import { sandboxCommand } from "./sandbox";
import { scoreCommand } from "./score";
import { serveCommand } from "./serve";
import { submitCommand } from "./submit";
import { viewCommand } from "./view";

/** Exit 1 is kept for an error finding, so that a script can tell a bad result from bad input. */
const UNREADABLE = 2;

const program = new Command("memboard")
  .description("A leaderboard and trace explorer for the memory of LLM agents.")
  .version(version)
  .showHelpAfterError("Add --help for the options and examples.")
  .addHelpText(
    "after",
    "\nExample:\n  memboard score results.json --key locomo10.json\n\nEach command has its own --help.",
  )
  // The commands that serve pages leave scoring to a worker process, which tunes itself.
  .hook("preAction", (_, command) => (["serve", "view"].includes(command.name()) ? undefined : tuneEngine()))
  .exitOverride();

// A command imports what is heavy only when it runs, so that no command pays for another's start-up.
const GROUPS = {
  "On your own machine:": [
    scoreCommand,
    compareCommand,
    reportCommand,
    viewCommand,
    submitCommand,
    sandboxCommand,
    probeCommand,
  ],
  "For whoever runs a site:": [
    serveCommand,
    keyCommand,
    benchmarkCommand,
    tokenCommand,
    passwordCommand,
    workerCommand,
    checkCommand,
    backupCommand,
    restoreCommand,
  ],
};
for (const [heading, commands] of Object.entries(GROUPS)) {
  program.commandsGroup(heading);
  for (const add of commands) add(program);
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : UNREADABLE));

const BUILDS: Partial<Record<string, "site" | "report">> = { serve: "site", view: "site", report: "report" };

/** `prepare` builds what a command needs. It is called once the arguments are accepted, so that a typo costs no build. */
export async function main(prepare: (goal: "site" | "report") => Promise<void>): Promise<void> {
  program.hook("preAction", async (_, command) => {
    const goal = BUILDS[command.name()];
    if (goal) await prepare(goal);
  });
  try {
    await program.parseAsync();
  } catch (error) {
    const explanation = explainError(error);
    if (explanation) console.error(`error: ${explanation}`);
    // Commander has printed its own errors already.
    else if (!(error instanceof CommanderError)) console.error(error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : UNREADABLE;
  }
}
