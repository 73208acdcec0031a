import type { BundleRecord, Notice } from "@/lib/core/bundle";
import { noticed } from "../foreign";
import { Placer, type Refiner } from "./placement";
import { questionsOf } from "./reading";
import { namesWhatItFound } from "./retrieved";
import type { Row } from "./row";
import type { Run } from "./run";
import { Sessions } from "./sessions";
import { Totals } from "./totals";
import { warningsOf } from "./troubles";

export async function* recordsOf(run: Run, refiner?: Refiner): AsyncGenerator<BundleRecord> {
  const { lead, sheets, casts, filesWithRows } = run;
  const { guide, isLog, rules } = lead.cast;
  const [{ track, notice }, onlyRetrieved] = [trackOf(run), run.onlyRetrieved()];
  for (const one of [notice, onlyRetrieved && RETRIEVAL_ONLY, ...run.notices])
    if (one) yield noticed(one, { file: null });
  for (const { cast, files } of sheets)
    for (const question of questionsOf(cast, casts)) yield noticed(question, { file: files[0]?.path ?? null });
  const sessions = new Sessions(rules.sessions ?? []);
  yield* sessions.steps(filesWithRows);

  const [placer, totals] = [new Placer(guide, track, isLog ? refiner : undefined), new Totals(run)];
  const troubles = filesWithRows.flatMap((file) => lead.source.repeats.get(file) ?? []);
  const recordOf = (row: Row): BundleRecord => {
    totals.see(row.result);
    if (row.trouble) troubles.push(row.trouble);
    return { kind: "result", result: row.result, place: row.place };
  };
  // In a log of searches that cannot be graded, the few that found nothing would make a recall of 0 on their own.
  const isUngradable = isLog && !casts.some((cast) => cast.has("answer", "verdict") || namesWhatItFound(cast));
  for await (const some of run.read()) {
    for (const row of some) {
      if (onlyRetrieved) Object.assign(row.result, { answer: undefined, verdict: undefined });
      if (isUngradable && row.result.retrieved?.length === 0) row.result.retrieved = undefined;
      if (rules.sessions) sessions.date(row.result);
      if (placer.place(row)) yield recordOf(row);
    }
  }
  for (const row of placer.finish(troubles)) yield recordOf(row);
  yield* warningsOf(troubles);
  if (!onlyRetrieved) yield* await totals.claims();
}

/** A benchmark has a borrowing track where its tracks share their tasks, so that the rows cannot tell them apart. */
function trackOf(run: Run): { track?: string; notice?: Notice } {
  const { guide, isLog } = run.lead.cast;
  const { benchmark, declared } = guide;
  if (!isLog || !benchmark?.borrowingTrack) return {};
  const ids = benchmark.tracks.map(({ id }) => id);
  const words = (declared.track ?? run.about("track") ?? "").toLowerCase().split(/[_\s]/);
  const track = ids.find((id) => words.includes(id));
  if (track) return { track };
  const message = benchmark.otherTracks?.description || "The files do not say which track they are on.";
  const remedy = `Declare the track (${ids.join(", ")}): on the run's page, on the upload page, or with --track.`;
  return { track: benchmark.borrowingTrack, notice: { code: "not-rankable", severity: "error", message, remedy } };
}

const RETRIEVAL_ONLY: Notice = {
  code: "retrieval-only",
  severity: "warning",
  message:
    "The file says that the run only retrieved, so its verdicts are on the memories, and are not read as answers'.",
  remedy: "Run the harness in the mode that answers the questions.",
};
