import { z } from "zod";
import { type BundleRecord, FORMAT, type Manifest, type Notice, parseAt, Text } from "@/lib/core/bundle";
import { readRows, type UploadFile } from "@/lib/local/files";
import { noticed } from "../foreign";
import type { Importer } from "../importer";
import { textIds } from "../text-ids";

const Problem = z.object({
  raw_input: Text,
  target: Text,
  final_answer: Text.nullish(),
  final_output: z.string().nullish(),
  final_cheatsheet: z.string().nullish(),
  steps: z.array(z.object({ current_cheatsheet: z.string().nullish() })).default([]),
});
type Problem = z.infer<typeof Problem>;

const EPISODE = "problems";

const isRun = (file: UploadFile): boolean =>
  file.has("raw_input", "target") && (file.has("final_answer") || file.has("steps", "generator_prompt"));

/** An AIME answer or, where the examiners accepted more than one, each of them with a remark. */
const AIME_TARGET = /^\d{1,3}(?:(?:,| or|, or) \d{1,3})* ?(?:\([^()]*\))?$/;

/** Undefined for the harness's other tasks, which have rules of their own. A Game of 24 puzzle is nothing but numbers. */
function aimeGold({ raw_input, target }: Problem): string | string[] | undefined {
  if (!AIME_TARGET.test(target) || !/\p{L}/u.test(raw_input)) return undefined;
  return /^\d+$/.test(target) ? target : (target.replace(/\(.*/, "").match(/\d+/g) ?? undefined);
}

/** The harness names a file after the model and then the approach. Nothing inside it names either. */
function manifestOf({ name }: UploadFile): Manifest {
  const [, reasoner, system] =
    name.match(/^(.+?)_(Baseline|default|FullHistoryAppending|Dynamic_?(?:Retrieval|Cheatsheet_[a-z]+))/i) ?? [];
  const baseline = /^(Baseline|default)$/i.test(system ?? "") ? "no-memory" : undefined;
  return { format: FORMAT, system, reasoner, baseline: system === "FullHistoryAppending" ? "full-history" : baseline };
}

async function* recordsOf(file: UploadFile): AsyncGenerator<BundleRecord> {
  const idOf = textIds();
  let step = 0;
  let unknownRule = false;
  for await (const { value, place } of readRows(file)) {
    const problem = parseAt(Problem, value, place);
    const task = idOf(problem.raw_input);
    const messages = [
      { role: "user", content: problem.raw_input },
      { role: "assistant", content: problem.final_output ?? "" },
    ];
    step++;
    yield {
      kind: "step",
      step: { episode: EPISODE, step, messages, memory: problem.final_cheatsheet ?? undefined },
      place,
    };
    const gold = aimeGold(problem);
    unknownRule ||= gold === undefined;
    const result = {
      task,
      episode: EPISODE,
      step,
      // The run is one episode, which as one cluster would have no interval. The problems are what was sampled.
      cluster: task,
      question: problem.raw_input,
      answer: problem.final_answer ?? undefined,
      retrieved: problem.steps[0]?.current_cheatsheet ?? undefined,
      // A solution is worked out, and is no fact that memory could have lost.
      facts: [],
      grader: "aime",
      ...(gold ? { gold } : { metadata: { target: problem.target } }),
    };
    yield { kind: "result", result, place };
  }
  if (unknownRule) yield noticed(notAime, { file: file.path });
}

const notAime: Notice = {
  code: "unknown-grader",
  severity: "warning",
  message: "Of Dynamic Cheatsheet's rules only AIME's is known here, so problems of other kinds are ungraded.",
  remedy: "Grade them with the harness, and upload a table of their verdicts.",
};

export const dynamicCheatsheetImporter: Importer = {
  id: "dynamic-cheatsheet",
  name: "a Dynamic Cheatsheet run",
  signature: ["raw_input", "target", "final_answer", "final_cheatsheet", "steps"],
  recognises: ({ files }) => files.some(isRun),
  read: async ({ files }) =>
    files
      .filter(isRun)
      .map((file) => ({ part: file.path, manifest: manifestOf(file), records: () => recordsOf(file) })),
};
