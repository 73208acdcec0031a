import type { EpisodeRecord } from "@/lib/core/diagnosis";
import type { Question } from "@/lib/local/models/question";
import { type Pack, recordOf } from "@/lib/local/pack";
import { nameOf } from "./episode-id";
import { examine } from "./examine";
import { Consultation, opinionQuestion } from "./opinions";

/**
 * For each task in doubt on a track, the questions to which its scoring holds no opinion from this model. They are the
 * very ones that scoring looks up. A pack does not keep them, since few runs are ever given a second opinion.
 */
export function* openDoubtsIn(pack: Pack, track: string, model: string): Generator<Question[]> {
  let open: { name: string; record: EpisodeRecord | undefined } | undefined;
  for (const row of pack.rowsInDoubt(track)) {
    const { task, result, extracted, diagnosis } = pack.detail(row);
    const name = row.episode === null ? "" : nameOf({ id: row.episode, trial: row.trial });
    if (open?.name !== name)
      open = { name, record: (row.episode !== null && recordOf(pack, row.episode, row.trial)) || undefined };
    if (!result) continue;
    const answered = { task, result, extracted: extracted ?? undefined, failed: row.status === "failed" };
    const consultation = new Consultation(model, new Map(Object.entries(diagnosis?.secondOpinion?.replies ?? {})));
    examine(answered, open.record && { record: open.record, outline: [] }, consultation);
    yield [...consultation.open.values()].map(opinionQuestion);
  }
}
