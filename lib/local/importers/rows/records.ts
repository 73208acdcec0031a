import type { BundleRecord, Notice } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { noticed } from "../foreign";
import type { Joined } from "./join";
import { Placer, type Refiner } from "./placement";
import { questionsOf } from "./reading";
import { namesWhatItFound } from "./retrieved";
import { type Row, readSheet } from "./row";
import { Sessions } from "./sessions";
import { statedIn } from "./stated";
import { Totals } from "./totals";
import { repeatedLine, Troubles } from "./troubles";

export type RunParts = Joined & { summaries: UploadFile[]; isAlone: boolean; refiner?: Refiner };

type Findings = { files: UploadFile[]; track?: string; notices: Notice[]; onlyRetrieved: boolean };

export async function* recordsOf(
  { sheets, rows, summaries, refiner }: RunParts,
  { files, track, notices, onlyRetrieved }: Findings,
): AsyncGenerator<BundleRecord> {
  const [first] = sheets;
  const { source } = first;
  const { guide, rules } = first.cast;
  for (const notice of notices) yield noticed(notice, { file: null });
  const casts = sheets.map(({ cast }) => cast);
  for (const { cast, files } of sheets)
    for (const question of questionsOf(cast, casts)) yield noticed(question, { file: files[0]?.path ?? null });
  const sessions = new Sessions((rules && guide.mapping.sessions) || []);
  yield* sessions.steps(files.filter((file) => !summaries.includes(file)));

  const placer = new Placer(guide, track, rules ? refiner : undefined);
  const [totals, troubles] = [new Totals(sheets), new Troubles()];
  for (const place of files.flatMap((file) => source.repeats.get(file) ?? []))
    troubles.add(repeatedLine(guide.mapping.oncePer), place);
  const recordOf = ({ result, place, trouble }: Row): BundleRecord => {
    totals.see(result);
    if (trouble) troubles.add(trouble, place);
    return { kind: "result", result, place };
  };
  // In a log of searches that cannot be graded, the few that found nothing would make a recall of 0 on their own.
  const isUngradable = rules && !casts.some((cast) => cast.has("answer", "verdict") || namesWhatItFound(cast));
  // Placing changes a result, and a run's records may be asked for twice.
  const held = rows && [rows.map((row) => ({ ...row, result: { ...row.result } }))];
  for await (const some of held ?? readSheet(first, summaries)) {
    for (const row of some) {
      if (onlyRetrieved) Object.assign(row.result, { answer: undefined, verdict: undefined });
      if (isUngradable && row.result.retrieved?.length === 0) row.result.retrieved = undefined;
      if (guide.mapping.sessions) sessions.date(row.result);
      if (placer.place(row)) yield recordOf(row);
    }
  }
  for (const row of placer.finish(troubles)) yield recordOf(row);
  yield* troubles.notices();

  const stated = files.flatMap((file) => statedIn(source.headerOf([file]), first));
  for (const { totalRow, hasRivals } of sheets) if (totalRow && !hasRivals) stated.push(totals.ofRow(totalRow));
  if (!onlyRetrieved) yield* await totals.claims(stated);
}
