import { z } from "zod";
import {
  choiceField,
  declaredText,
  type FieldTraits,
  pairsField,
  switchField,
  textField,
  traitsOfField,
} from "./declared-field";
import { Baseline } from "./manifest";

/**
 * What a submitter says about an upload. It overrides what the files say.
 *
 * A field is declared here and nowhere else. Its flag, query parameter, place in the forms and wording in the history
 * follow from its entry. If `Manifest` has a field of the same name, it overrides that and shows on the run's page.
 * If the catalog's `Scoring` has a column of that name too, it is stored there.
 */
export const Declared = z.object({
  system: textField({
    label: "System",
    hint: "The memory method. By default, the file's name.",
    form: "main",
    onlyDescribes: true,
    holdsFor: "lead",
  }),
  reasoner: textField({
    label: "Reasoner",
    hint: "The model that answers. A gain needs it.",
    valueName: "model",
    form: "main",
    onlyDescribes: true,
    holdsFor: "upload",
  }),
  // The benchmark does change grades, but attempts are counted for each benchmark apart.
  benchmark: textField({
    label: "Benchmark",
    hint: "Only where the files do not tell.",
    valueName: "id",
    form: "more",
    onlyDescribes: true,
  }),
  track: textField({
    label: "Track",
    hint: "Only where the files do not tell, as with LongMemEval's splits.",
    valueName: "id",
    form: "more",
  }),
  judge: textField({
    label: "Judge",
    hint: "The model that gave the verdicts. Judged runs are ranked by judge.",
    valueName: "model",
    form: "more",
    onlyDescribes: true,
    holdsFor: "upload",
  }),
  baseline: choiceField(Baseline, {
    label: "Baseline",
    hint: "If this is the reasoner without a memory method.",
    choices: { "no-memory": "No memory", "full-history": "Full history" },
    form: "more",
    onlyDescribes: true,
    holdsFor: "lead",
  }),
  organization: textField({ label: "Organisation", hint: "Who made the run.", form: "more", onlyDescribes: true }),
  mode: textField({
    label: "Mode",
    hint: "The protocol, where a track has several.",
    form: "more",
    onlyDescribes: true,
  }),
  parameters: pairsField({
    label: "Parameters",
    hint: "The settings that tell this run from others, such as budget=2000 or seed=1.",
    flag: "param",
    form: "more",
    onlyDescribes: true,
    holdsFor: "upload",
  }),
  countMissingAsWrong: switchField({
    label: "Count missing and ungraded tasks as wrong",
    hint: "An incomplete run can then be ranked, with its gaps at the worst value.",
    whenOn: "missing tasks count as wrong",
    form: "settings",
  }),
  acceptServerFigures: switchField({
    label: "Accept the server's figures",
    hint: "A claim that differs then no longer keeps the run from a rank.",
    whenOn: "the server's figures replace its claims",
    form: "settings",
  }),
  taskColumn: textField({ label: "Task column", hint: "The column or field of task ids." }),
  questionColumn: textField({ label: "Question column", hint: "That of questions." }),
  answerColumn: textField({ label: "Answer column", hint: "That of the system's answers." }),
  goldColumn: textField({ label: "Gold column", hint: "That of gold answers." }),
  verdictColumn: textField({ label: "Verdict column", hint: "That of a judge's verdicts." }),
  retrievedColumn: textField({ label: "Retrieved column", hint: "That of what memory handed to the reasoner." }),
  systemColumn: textField({
    label: "System column",
    hint: 'That which splits the rows into systems. Each of these takes a name, a path such as "judge.label", or "none".',
  }),
});
export type Declared = z.infer<typeof Declared>;

export type DeclaredField = FieldTraits & { name: keyof Declared };

export const DECLARED_FIELDS: readonly DeclaredField[] = Declared.keyof().options.map((name) => {
  const traits = traitsOfField.get(Declared.shape[name]);
  if (!traits) throw new Error(`Make the declared field "${name}" with textField or one of its like.`);
  return { ...traits, name };
});

/** Only the fields that are set and pass the test. */
export function declaredWhere(declared: Declared, keeps: (field: DeclaredField) => unknown): Declared {
  const names = DECLARED_FIELDS.filter((field) => declared[field.name] !== undefined && keeps(field));
  return Object.fromEntries(names.map(({ name }) => [name, declared[name]]));
}

/** What changed, in the words of the history. */
export function describeChanges(before: Declared, after: Declared): string[] {
  return DECLARED_FIELDS.flatMap((field) => {
    const [old, text] = [before, after].map((declared) => declaredText(declared[field.name] || "", ", "));
    if (old === text) return [];
    if (field.kind === "switch") return text ? field.whenOn : `no longer: ${field.whenOn}`;
    const subject = `${field.label.toLowerCase()} ${field.kind === "pairs" ? "are" : "is"}`;
    return text ? `${subject} “${text}”` : `${subject} as the files say`;
  });
}

/** The filled fields of a form or query string. A field of pairs may be repeated; of any other, the last counts. */
export function filledFields<Value>(entries: Iterable<[string, Value]>): Record<string, Value | string> {
  const filled = new Map<string, Value | string>();
  for (const [name, value] of entries) {
    if (typeof value === "string" && !value.trim()) continue;
    const pairs = DECLARED_FIELDS.find((field) => field.kind === "pairs" && [field.name, field.flag].includes(name));
    if (pairs) filled.set(pairs.name, `${filled.get(pairs.name) ?? ""}\n${value}`);
    else filled.set(name, value);
  }
  return Object.fromEntries(filled);
}
