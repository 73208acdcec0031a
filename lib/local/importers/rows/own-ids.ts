import type { KeyTask } from "@/lib/core/bundle";
import type { Batch } from "./batches";
import { lookUp } from "./cells";
import { NAMES } from "./names";
import { isOnTop, mostly, named, valueAt } from "./survey";

/** Where these rows list the key's questions under ids of the harness's own, tells the guide which task each id is. */
export async function learnOwnIds({ files, survey, source }: Batch): Promise<void> {
  const { guide } = source;
  const fields = survey.fields.filter(isOnTop);
  const question = fields.find((field) => mostly(field, (value) => guide.withQuestion(value).length));
  // Plain numbers are passed over, since any count or category in another file could be taken for one.
  const isOwn = (value: unknown): boolean => /\D/.test(String(value)) && guide.withAlias(value).length === 0;
  const id = named(fields, NAMES.task).find(
    (field) => mostly(field, isOwn) && [...field.values.values()].every((rows) => rows === 1),
  );
  if (!question || !id) return;
  const used = new Set<KeyTask>();
  const [category] = named(fields, guide.mapping.fields?.ability ?? []);
  for (const file of files) {
    file.isUsed = true;
    source.idLists.push(file);
    for await (const rows of source.rows(file))
      for (const row of rows) {
        // A few questions occur twice, in one category or in two.
        const same = guide.withQuestion(valueAt(row, question)).filter((one) => !used.has(one));
        const ability = category && lookUp(guide.mapping.values?.ability, valueAt(row, category));
        const task = same.find((one) => one.ability === ability) ?? same[0];
        if (!task) continue;
        used.add(task);
        guide.ownIds.set(valueAt(row, id), task);
      }
  }
}
