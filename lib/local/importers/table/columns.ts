import { type Declared, type Place, type TablePreview, UnclearColumns } from "@/lib/core/bundle";
import { ANSWER_FIELDS } from "../answer-fields";

/** Names are compared without letter case, spaces or punctuation: "Task ID" is `taskid`. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

const plainNames = (names: string[]): string[] => [...new Set(names.map(plainName))];

/** For each field of a result, the columns that may hold it, the likeliest first. */
const NAMES = {
  task: "taskid task questionid qid instanceid sampleid itemid exampleid problemid id",
  gold: `${plainNames(ANSWER_FIELDS.gold).join(" ")} target`,
  verdict: "verdict correct iscorrect passed judge judgment judgement llmscore grade",
  reward: "reward success",
  question: "question query prompt input",
  track: "track",
  trial: "trial epoch attempt",
  ability: "ability",
  episode: "episode episodeid conversationid",
  step: "step",
  cluster: "cluster",
  grader: "grader",
  retrieved: "retrieved context",
  error: "error",
  inputTokens: "inputtokens prompttokens",
  outputTokens: "outputtokens completiontokens",
  costUsd: "costusd",
  seconds: "seconds",
};
/** Beside a column called `answer`, these could be the answer or the text that it was taken from. */
const REPLIES = "response output completion reply modeloutput modelresponse airesponse".split(" ");
const PREDICTIONS = plainNames(ANSWER_FIELDS.prediction).filter((name) => !REPLIES.includes(name));

export type Field = keyof typeof NAMES | "answer";
/** The field that each known column holds. */
export type Columns = Map<string, Field>;

const FIELDS = Object.keys(NAMES).filter((name): name is keyof typeof NAMES => Object.hasOwn(NAMES, name));
const KNOWN = new Set([
  ...Object.values(NAMES).flatMap((names) => names.split(" ")),
  ...PREDICTIONS,
  ...REPLIES,
  "answer",
]);

export const namesTask = (column: string): boolean => NAMES.task.split(" ").includes(plainName(column));

export function declaredColumns(declared: Declared): [Field, string | undefined][] {
  const { taskColumn: task, answerColumn: answer, goldColumn: gold, verdictColumn: verdict } = declared;
  return [
    ["task", task],
    ["answer", answer],
    ["gold", gold],
    ["verdict", verdict],
  ];
}

/** How many of a row's cells are names of columns, which tells a header from a title. */
export function headerLikeness(cells: string[], declared: Declared): number {
  const given = declaredColumns(declared).flatMap(([, name]) => (name ? plainName(name) : []));
  return cells.map(plainName).filter((name) => KNOWN.has(name) || given.includes(name)).length;
}

/** Says which column holds what, or throws with the first rows so that the submitter can. */
export function chooseColumns(preview: TablePreview, declared: Declared, place: Place): Columns {
  const columns: Columns = new Map();
  const unclear = (problem: string): UnclearColumns =>
    new UnclearColumns(place, `${problem} Its columns are ${preview.columns.slice(0, 20).join(", ")}.`, preview);
  const has = (field: Field): boolean => [...columns.values()].includes(field);
  const free = (names: string[]): string[] =>
    names.flatMap((name) => preview.columns.filter((column) => plainName(column) === name && !columns.has(column)));
  const take = (field: Field, [column, twin]: string[]): void => {
    if (column === undefined || has(field)) return;
    if (column === twin) throw unclear(`two columns are called "${column}".`);
    columns.set(column, field);
  };

  for (const [field, name] of declaredColumns(declared)) {
    if (name === undefined) continue;
    take(field, preview.columns.includes(name) ? [name] : free([plainName(name)]));
    if (!has(field)) throw unclear(`there is no column "${name}" for the ${field}.`);
  }
  for (const field of FIELDS) take(field, free(NAMES[field].split(" ")));
  if (!has("task")) throw unclear("no column is plainly the task's id.");

  const [predictions, replies, plain] = [free(PREDICTIONS), free(REPLIES), free(["answer"])];
  const ours = columns.get("task") === "task" && plain[0] === "answer";
  if (!has("answer")) {
    const rivals = predictions.length
      ? predictions
      : has("gold") || ours
        ? plain.length
          ? plain
          : replies
        : [...plain, ...replies];
    if (new Set(rivals).size > 1) throw unclear(`the system's answer could be in "${rivals.join('" or "')}".`);
    take("answer", rivals);
  }
  // Beside a prediction, `answer` is what datasets call their gold.
  if (predictions.length || replies.some((column) => columns.has(column))) take("gold", free(["answer"]));
  if (!has("answer") && !has("verdict") && !has("reward") && !free(["checks", "measures"]).length)
    throw unclear("no column is plainly the answer or the verdict.");
  return columns;
}
