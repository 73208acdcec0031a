// Records a memory system's run as a Memboard bundle. Copy this file; it needs only Node 20.
import { appendFileSync, createReadStream, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

export type Message = { role: string; name?: string; id?: string; content?: string; tool_calls?: unknown[] };
export type Question = {
  task: string;
  question: string;
  track?: string;
  episode?: string;
  step?: number;
  options?: string[];
};
export type Session = { episode?: string; step?: number; time?: string; messages: Message[]; questions: Question[] };
/** `source` has the ids of the messages that the entry came from. With it, a diagnosis need not guess them. */
export type Entry = string | { id: string; text: string; pinned?: boolean; source?: string[] };

export type ManifestFields = {
  system: string;
  benchmark?: string;
  reasoner?: string;
  /** The settings that tell this run from others, such as `{ budget: 2000, seed: 1 }`. */
  parameters?: Record<string, unknown>;
  [field: string]: unknown;
};
export type StepFields = {
  memory?: string | Entry[];
  changes?: { op: "add" | "update" | "delete"; id: string; text?: string; pinned?: boolean; source?: string[] }[];
  probe?: { text?: string; logprobs?: unknown; entropy?: number };
  tokens?: { before: number; after: number };
  trial?: number;
};
export type AnswerFields = {
  retrieved?: string | Entry[];
  usage?: { inputTokens?: number; outputTokens?: number; costUsd?: number; seconds?: number };
  error?: string;
  trial?: number;
};

/** Yields each episode of an exported key as its sessions, in order, each with the `questions` due after it. */
export async function* episodes(folder: string): AsyncGenerator<Session[]> {
  const waiting = new Map<string | undefined, Question[]>();
  for await (const question of rows<Question>(join(folder, "questions.jsonl"))) {
    if (!waiting.has(question.episode)) waiting.set(question.episode, []);
    waiting.get(question.episode)?.push(question);
  }
  const take = (episode: string | undefined, sessions: Session[]): Session[] => {
    const questions = waiting.get(episode) ?? [];
    waiting.delete(episode);
    return schedule(episode, sessions, questions);
  };
  const held: Session[] = [];
  for await (const session of rows<Session>(join(folder, "sessions.jsonl"))) {
    if (held[0] && held[0].episode !== session.episode) yield take(held[0].episode, held.splice(0));
    held.push({ ...session, questions: [] });
  }
  if (held[0]) yield take(held[0].episode, held);
  for (const episode of waiting.keys()) yield take(episode, []);
}

/** Questions that no session comes before get an empty one, which is not recorded. */
function schedule(episode: string | undefined, sessions: Session[], questions: Question[]): Session[] {
  const opening: Session = { episode, messages: [], questions: [] };
  for (const question of questions) {
    const last = sessions.findLast(({ step = 0 }) => step <= (question.step ?? step));
    (last ?? opening).questions.push(question);
  }
  return opening.questions.length ? [opening, ...sessions] : sessions;
}

async function* rows<Row>(path: string): AsyncGenerator<Row> {
  for await (const line of createInterface({ input: createReadStream(path) })) {
    if (line.trim()) yield JSON.parse(line.trim());
  }
}

/** Writes each line at once, so a crash loses nothing. */
export class Recorder {
  readonly folder: string;

  constructor(folder: string, manifest: ManifestFields) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
    if (readdirSync(folder).length) throw new Error(`${folder} is not empty. Record each run in a new folder.`);
    this.write("manifest.json", { format: "memboard/1", ...manifest });
  }

  /** Records a session with what followed it. */
  step({ episode, step, time, messages }: Session, fields: StepFields = {}): void {
    if (step !== undefined) this.write("steps.jsonl", { episode, step, time, messages, ...fields });
  }

  answer({ task, track }: Question, answer: unknown, fields: AnswerFields = {}): void {
    this.write("results.jsonl", { task, track, answer, ...fields });
  }

  private write(name: string, row: object): void {
    appendFileSync(join(this.folder, name), `${JSON.stringify(row)}\n`);
  }
}
