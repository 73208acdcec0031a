import { z } from "zod";
import { type BundleRecord, type Fact, Id, type Place, parseAt, Text, WholeNumber } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { readJson, readRows, type UploadFile } from "@/lib/local/files";
import { incidental, Label, maybe } from "../foreign";
import { storyTime } from "../story-time";

const Point = z.object({ memory_content: Text, original_memories: incidental(z.array(Text)), timestamp: Label });
type Point = z.infer<typeof Point>;

/** A line of the harness's output before it is judged. */
const User = z.object({
  uuid: Id,
  sessions: z.array(
    z.object({
      dialogue: maybe(z.array(z.object({ role: z.string(), content: Text, timestamp: Label }))),
      memory_points: maybe(z.array(Point)),
      extracted_memories: maybe(z.array(Text)),
    }),
  ),
});

const mark = z.unknown().optional();
const Judged = z
  .array(
    Point.partial().extend({
      uuid: Id,
      ssession_id: WholeNumber,
      memory_integrity_score: mark,
      memory_accuracy_score: mark,
      memory_update_type: mark,
      result_type: mark,
    }),
  )
  .default([]);

const Records = z.object({
  memory_integrity_records: Judged,
  memory_accuracy_records: Judged,
  memory_update_records: Judged,
  question_answering_records: Judged,
});

const VERDICT = /^([012]|Correct|Hallucination|Omission|Other)$/;

/** Reads a run's files for what their rows do not say: each session, its extracted memories, and when each fact was told. */
export class Sessions {
  readonly repeatedUsers = new Set<string>();
  readonly verdicts = { all: 0, failed: 0 };
  private readonly facts = new Map<string, Fact[]>();
  private readonly withSteps = new Set<string>();
  private readonly judged = new Set<string>();

  /** A gold memory as it was last told by this session. */
  fact(user: string, text: string, asked: number): Fact {
    const told = (this.facts.get(`${user} ${text}`) ?? []).filter(({ step = 0 }) => step <= asked);
    return told.sort((a, b) => (b.step ?? 0) - (a.step ?? 0))[0] ?? { text };
  }

  /** The unjudged files go first, since only they have the conversations. */
  async *steps(files: UploadFile[]): AsyncGenerator<BundleRecord> {
    const isUnjudged = (file: UploadFile): boolean => file.has("sessions");
    for (const file of files.filter(isUnjudged))
      for await (const { value, place } of readRows(file)) yield* this.ofUser(parseAt(User, value, place), place);
    for (const file of files.filter((file) => !isUnjudged(file) && file.opener() === "{" && !file.isJsonLines())) {
      const place = { file: file.path };
      yield* this.ofRecords(parseAt(Records, await readJson(file), place), place);
    }
  }

  private *ofUser({ uuid, sessions }: z.infer<typeof User>, place: Place): Generator<BundleRecord> {
    if (this.withSteps.has(uuid)) {
      this.repeatedUsers.add(uuid);
      return;
    }
    this.withSteps.add(uuid);
    for (const [step, { dialogue = [], memory_points = [], extracted_memories }] of sessions.entries()) {
      for (const point of memory_points) this.note(uuid, step, point);
      const messages = dialogue.map(({ role, content }) => ({ role, content }));
      const changes = extracted_memories && added(step, extracted_memories);
      yield {
        kind: "step",
        step: { episode: uuid, step, time: storyTime(dialogue[0]?.timestamp), messages, changes },
        place,
      };
    }
  }

  private *ofRecords(lists: z.infer<typeof Records>, place: Place): Generator<BundleRecord> {
    const extracted = new Set(lists.memory_accuracy_records);
    for (const [uuid, records] of groupBy(Object.values(lists).flat(), (record) => record.uuid)) {
      // The harness writes each user's records to a file of their own too.
      if (this.judged.has(uuid)) continue;
      this.judged.add(uuid);
      const hasMemory = !this.withSteps.has(uuid) && records.some((record) => extracted.has(record));
      for (const [step, own] of groupBy(records, (record) => record.ssession_id)) {
        for (const record of own) {
          const verdict =
            record.memory_integrity_score ??
            record.memory_accuracy_score ??
            record.memory_update_type ??
            record.result_type;
          this.verdicts.all++;
          if (!VERDICT.test(String(verdict))) this.verdicts.failed++;
          if (!extracted.has(record)) this.note(uuid, step, record);
        }
        const texts = own.flatMap((record) => (extracted.has(record) && record.memory_content) || []);
        const time = storyTime(own.find(({ timestamp }) => timestamp)?.timestamp);
        if (hasMemory) yield { kind: "step", step: { episode: uuid, step, time, changes: added(step, texts) }, place };
      }
    }
  }

  private note(user: string, step: number, { memory_content: text, original_memories }: Partial<Point>): void {
    if (!text) return;
    const [name, fact] = [`${user} ${text}`, { text, step, replaces: original_memories?.[0] }];
    this.facts.get(name)?.push(fact) ?? this.facts.set(name, [fact]);
  }
}

const added = (step: number, texts: string[]) =>
  texts.map((text, at) => ({ op: "add", id: `${step}.${at + 1}`, text }) as const);
