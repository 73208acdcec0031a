import { type Command, Option } from "commander";
import { Baseline, Declared, parseAt } from "@/lib/core/bundle";

/** The flags by which a submitter says what the files do not. Their names are those of `Declared`. */
export function withDeclaringFlags(command: Command): Command {
  return command
    .optionsGroup("Declaring the run:")
    .option("--benchmark <id>", "a benchmark's id, or a file that defines one")
    .option("--track <id>", "the track, where the files do not tell")
    .option("--system <name>", "the memory method (default: the file's name)")
    .option("--reasoner <model>", "the model that answers")
    .addOption(new Option("--baseline <kind>", "the run is a baseline").choices(Baseline.options))
    .option("--judge <model>", "who gave the verdicts")
    .option("--mode <name>", "the protocol, where a track has several")
    .option("--organization <name>", "who made the run")
    .option("--task-column <name>", "in a plain table, the column of task ids")
    .option("--answer-column <name>", "the column of answers")
    .option("--gold-column <name>", "the column of gold answers")
    .option("--verdict-column <name>", "the column of verdicts")
    .option("--count-missing-as-wrong", "rank an incomplete run, with its gaps at the worst value")
    .option("--accept-server-figures", "let recomputed figures stand in place of claims that differ");
}

export function declaredBy(flags: unknown): Declared {
  return parseAt(Declared, flags, { file: "the command line" });
}
