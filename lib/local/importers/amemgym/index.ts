import { posix } from "node:path";
import { z } from "zod";
import { type BundleRecord, FORMAT, InputError, type Notice, parseAt } from "@/lib/core/bundle";
import { mean } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import { readJson, type Upload, type UploadFile } from "@/lib/local/files";
import { Amount, incidental, Label, noticed, readAs, settingsIn } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { Answers, Diagnosis, Metrics, probesOf, resultOf } from "./answers";
import { periodsOf, type UserFiles } from "./periods";

/** Only these fields are read, so the API key beside them reaches no record. */
const Config = z.object({
  type: Label,
  name: Label,
  llm_config: incidental(z.object({ llm_model: Label, temperature: Amount, max_tokens: Amount })),
  agent_config: incidental(z.record(z.string(), z.unknown())),
});

type User = { id: string; answers: UploadFile; files: UserFiles };

const holdsAnswers = (file: UploadFile): boolean => file.has("query", "answer_state", "answer_choice");
const holdsProbes = (file: UploadFile): boolean => file.has("info_type", "answer_state", "write_pos");
/**
 * The upper bound's file is indexed by user, question and choice, so its lists nest one level deeper than answers do.
 */
const isUpperBound = (file: UploadFile): boolean => /^\s*\[\s*\[\s*\[/.test(file.start());

export const amemgymImporter: Importer = {
  id: "amemgym",
  name: "an AMemGym run",
  signature: ["query", "answer_state", "response_state", "answer_choice", "response_choice"],
  recognises: ({ files }) => files.some((file) => holdsAnswers(file) || holdsProbes(file)),
  read(upload) {
    const agents = groupBy(usersOf(upload), ({ answers }) => posix.dirname(answers.folder));
    if (agents.size > 0) return Promise.all(Array.from(agents, ([folder, users]) => runOf(folder, users)));
    const upperBound = upload.files.find(holdsAnswers);
    throw new InputError(
      { file: upperBound?.path ?? upload.name },
      upperBound
        ? "this is AMemGym's upper bound, in which the model is told the user's state. It tests no memory, and names no user or period."
        : "this has AMemGym's probes, but no overall_results.json that can be read.",
      "Upload an agent's folder, which holds a folder with overall_results.json for each user.",
    );
  },
};

function usersOf({ name, files }: Upload): User[] {
  // A user's own folder is the only place that has the user's id.
  const own = name.replace(/(\.(json|zip|tar|t?gz))+$/i, "");
  const users = new Map<string, User & { files: Map<string, UploadFile> }>();
  // Sessions and memory are the bulk of the files, and need no look inside.
  const inner = /^(?:(.*)\/)?((?:interactions|agent_states)\/period_\d+.*)$/;
  for (const answers of files.filter((file) => !inner.test(file.path) && holdsAnswers(file) && !isUpperBound(file))) {
    const id = answers.folder === "." ? own : posix.basename(answers.folder);
    if (answers.name === "overall_results.json" || !users.has(answers.folder))
      users.set(answers.folder, { id, answers, files: new Map() });
  }
  for (const file of files) {
    const [, folder = ".", path = ""] = file.path.match(inner) ?? [undefined, file.folder, file.name];
    users.get(folder)?.files.set(path, file);
  }
  return [...users.values()];
}

async function runOf(folder: string, users: User[]): Promise<ImportedRun> {
  const configured = users.find(({ files }) => files.has("agent_config.json"));
  const config = configured && (await readAs(Config, configured.files.get("agent_config.json")));
  const { llm_model: reasoner, ...sampling } = config?.llm_config ?? {};
  const native = config?.type === "native";
  return {
    part: folder,
    manifest: {
      format: FORMAT,
      benchmark: "amemgym",
      system: config?.name ?? (folder === "." ? undefined : posix.basename(folder)),
      reasoner,
      parameters: settingsIn(config?.agent_config, sampling),
      baseline: native ? "full-history" : undefined,
    },
    records: () => recordsOf(users, native || !config),
  };
}

async function* recordsOf(users: User[], historyIsMemory: boolean): AsyncGenerator<BundleRecord> {
  const stated: number[] = [];
  let guesses = 0;
  for (const { id, answers, files } of users) {
    const periods = parseAt(Answers, await readJson(answers), { file: answers.path });
    const diagnosis = (await readAs(Diagnosis, files.get("diagnosis_results.json"))) ?? [];
    const metrics = await readAs(Metrics, files.get("overall_metrics.json"));
    for (const [period, questions] of periods.entries()) {
      for (const [question, asked] of questions.entries()) {
        if (!asked) continue;
        const place = { file: answers.path, path: `period ${period}, question ${question}` };
        yield {
          kind: "result",
          result: resultOf(asked, id, period, question, probesOf(diagnosis, period, question)),
          place,
        };
        const accuracy = metrics?.accuracy[period]?.[question] ?? asked.scores?.accuracy;
        if (accuracy !== undefined && !Number.isNaN(accuracy)) stated.push(accuracy);
        if (asked.json_error) guesses++;
      }
    }
    yield* periodsOf(id, files, historyIsMemory);
  }
  const [value, place] = [mean(stated), { file: null }];
  if (value !== null)
    yield { kind: "claim", claim: { track: "base", metric: "accuracy", value, n: stated.length }, place };
  if (guesses) yield noticed(randomChoices(guesses), place);
}

const randomChoices = (count: number): Notice => ({
  code: "random-choice",
  severity: "warning",
  track: "base",
  message: `The harness could not parse ${count} of the replies, and chose an option at random. Those choices count, as they do upstream.`,
  remedy: "Have the model reply in the JSON that the prompt asks for.",
});
