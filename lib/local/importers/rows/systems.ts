import { AROUND, isObject, textOf } from "@/lib/core/bundle";
import { mayBeTotal } from "./batches";
import { type Cast, Doubt, quoted } from "./cast";
import { repeatsTasks, verdict } from "./evidence";
import type { Found } from "./find";
import { plainQuestion } from "./guide";
import { NAMES } from "./names";
import { type Field, mostly, named, valueAt } from "./survey";

const MOST_SYSTEMS = 100;
/** A key may ask a question twice, so even the right fields leave a few repeats. */
const NO_REPEATS = 0.95;

type Rows = () => AsyncIterable<Found[]>;

const isNumber = (value: unknown): boolean => /^[\d.]+$/.test(textOf(value));

/** The systems whose rows are mixed in one list. Empty where the rows are all one system's. */
export async function systemsIn(cast: Cast, rows: Rows): Promise<{ name: string; keeps: (row: Found) => boolean }[]> {
  if (!cast.roles.has("system")) await castSystem(cast, rows);
  const fields = cast.of("system");
  const nameOf = (row: Found): string => {
    const [first = "", second] = fields.map((field) => textOf(valueAt(row, field)).normalize());
    if (!first || !second) return first;
    return `${first} ${isNumber(second) ? `${fields[1]?.path.at(-1)}=` : ""}${second}`;
  };
  const names = new Set<string>();
  for await (const found of fields.length ? rows() : []) {
    for (const row of found) if (!mayBeTotal(row) || fields[0]?.values.has(nameOf(row))) names.add(nameOf(row));
    names.delete("");
    if (names.size > MOST_SYSTEMS)
      throw new Doubt("system", `${quoted(fields)} names more than ${MOST_SYSTEMS} systems.`, true);
  }
  // A row that names no system stays with the first, so that it is not lost.
  return [...names].map((name, at) => ({
    name,
    keeps: (row) => nameOf(row) === name || (at === 0 && !names.has(nameOf(row))),
  }));
}

/** Where most tasks come more than once, looks for the field or the two fields that tell the repeats apart. */
async function castSystem(cast: Cast, rows: Rows): Promise<void> {
  const [identity] = [...cast.of("task"), ...cast.of("question")];
  if (!identity || cast.rules.set?.task || !repeatsTasks(cast)) return;
  const isFew = ({ values, samples }: Field): boolean =>
    values.size > 1 && values.size <= MOST_SYSTEMS && !samples.some(isObject);
  const candidates = [...cast.free, ...cast.around].filter(isFew).slice(0, 20);
  if (candidates.length === 0) return;
  const { answered, tasks, tasksBy } = await countTasks(cast, rows, [identity], candidates);
  // A system answers most of the tasks. A field with more values than that, such as a time, only happens to differ.
  const possible = candidates.filter((field) => field.values.size <= (2 * answered) / tasks);
  const best = Math.max(...possible.map(tasksBy));
  const splitting = possible.filter((field) => tasksBy(field) === best);
  if (answered < 1.5 * tasks || splitting.length === 0) return;
  // Ids of the upload's own may start again in each conversation, so they alone do not prove that a task is repeated.
  const isCertain = cast.guide.key !== null || !cast.has("task");
  const [byName] = named(splitting, NAMES.system);
  const labels = splitting.filter((field) => isCertain && mostly(field, (value) => typeof value === "string"));
  // Of the fields around a list of rows, one in words names its system better than the list's number does.
  const worded = labels.find((field) => field.path[0] === AROUND && !mostly(field, isNumber));
  const [list] = named(labels, ["(list)"]);
  const first = byName ?? (labels.length === 1 ? labels[0] : list && mostly(list, isNumber) ? (worded ?? list) : list);

  // A grid of experiments, such as methods by models or by cutoffs, needs a second field.
  const settings = possible.filter((field) => isCertain && !verdict(field));
  const likeliestFirst = [...named(possible, NAMES.system), ...settings.filter((field) => !mostly(field, isNumber))];
  const partners = best < NO_REPEATS * answered ? [...likeliestFirst, ...settings] : [];
  const within = first && partners.length ? await countTasks(cast, rows, [identity, first], partners) : undefined;
  const second = within && partners.find((field) => answered - within.tasksBy(field) <= (answered - best) / 4);
  if (!second && best < 0.8 * answered) return;
  const problem = `most tasks come more than once, and ${quoted(splitting)} may tell several systems apart.`;
  if (!first) throw new Doubt("system", problem, true);
  const both = second ? [first, second] : [first];
  cast.give("system", mostly(first, isNumber) ? both.reverse() : both, byName ? "name" : "values");
}

/** Counts the answered rows, how many of them the `known` fields tell apart, and how many with each of the others. */
async function countTasks(cast: Cast, rows: Rows, known: Field[], others: Field[]) {
  const seen = new Map([undefined, ...others].map((field) => [field, new Set<string>()]));
  let answered = 0;
  for await (const found of rows()) {
    for (const row of found) {
      if ((cast.value(row, "answer") ?? cast.value(row, "verdict") ?? cast.value(row, "reward")) === undefined)
        continue;
      answered++;
      const names = known.map((field) => plainQuestion(textOf(valueAt(row, field))));
      const task = [names, cast.value(row, "trial"), cast.value(row, "track")];
      for (const [field, tasks] of seen) tasks.add(textOf([task, field && valueAt(row, field)]));
    }
  }
  const tasksBy = (field?: Field): number => seen.get(field)?.size ?? 0;
  return { answered, tasks: tasksBy(), tasksBy };
}
