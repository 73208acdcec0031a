import { formatCount } from "@/lib/core/format-count";
import { AROUND, type Reading, type Role } from "./reading";

/** In the order in which they are shown. */
export const ROLE_NAMES: Record<Role, string> = {
  task: "Task id",
  question: "Question",
  answer: "Answer",
  gold: "Gold answer",
  verdict: "Verdict",
  reward: "Reward",
  retrieved: "Retrieved",
  retrievedIds: "Retrieved ids",
  system: "Split by",
  error: "Error",
  track: "Track",
  trial: "Trial",
  ability: "Ability",
  episode: "Episode",
  step: "Step",
  cluster: "Cluster",
  grader: "Grader",
  inputTokens: "Input tokens",
  outputTokens: "Output tokens",
  costUsd: "Cost",
  seconds: "Seconds",
  milliseconds: "Milliseconds",
};

const NOTES: Record<string, string> = { declared: "declared", values: "by its values" };
const NAMES_SHOWN = 12;

type Line = { label: string; text: string; note?: string };

/** The fields that the reader of rows makes from a file's layout. */
const LAYOUT_FIELDS = new Map([
  ["(name)", "the name that the row is listed under"],
  ["(group)", "the name of the row's group"],
  ["(list)", "the name of the row's outermost group"],
  ["(trial)", "the position in the list of trials"],
  ["#", "the position in the file"],
]);

/** A field as a person is told of it. One that stands in the row keeps its own name. */
export function describeField(field: string): string {
  if (!field.startsWith(`${AROUND}.`)) return field;
  const name = field.slice(AROUND.length + 1);
  const plain = name.endsWith("#") ? `the position in ${name.slice(0, -1)}` : `${name} from outside the row`;
  return LAYOUT_FIELDS.get(name) ?? plain;
}

function listed(names: string[], more = 0): string {
  const left = Math.max(0, names.length - NAMES_SHOWN) + more;
  return names.slice(0, NAMES_SHOWN).join(", ") + (left ? ` and ${formatCount(left)} more` : "");
}

/** A reading in words, as the run's page and the command line both show it. */
export function readingLines(reading: Reading): { roles: Line[]; lists: Line[] } {
  const { files, unusedFields, unusedFiles, moreFiles } = reading;
  const roles = Object.entries(ROLE_NAMES).map(([role, label]) => {
    const own = reading.roles.filter((known) => known.role === role);
    return { label, text: listed(own.map(({ field }) => describeField(field))), note: NOTES[own[0]?.by ?? ""] };
  });
  const lists = [
    { label: "Files read", text: files.length > 1 || unusedFiles.length ? listed(files, moreFiles?.used) : "" },
    { label: "Fields not used", text: listed(unusedFields.map(describeField)) },
    { label: "Files not used", text: listed(unusedFiles, moreFiles?.unused) },
  ];
  return { roles: roles.filter(({ text }) => text), lists: lists.filter(({ text }) => text) };
}
