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
export type Change = {
  op: "add" | "update" | "delete";
  id: string;
  text?: string;
  pinned?: boolean;
  source?: string[];
};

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
  changes?: Change[];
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
  private watching?: Watch;

  constructor(folder: string, manifest: ManifestFields) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
    if (readdirSync(folder).length) throw new Error(`${folder} is not empty. Record each run in a new folder.`);
    this.write("manifest.json", { format: "memboard/1", ...manifest });
  }

  /**
   * Attaches to an empty LangGraph store, and returns it. From now on, `step` records what was put and deleted since the
   * last step, and `answer` records what was read since the last step or answer.
   */
  watch<Watched extends Store>(store: Watched): Watched {
    this.watching ??= new Watch();
    this.watching.attach(store);
    return store;
  }

  /** Records a session with what followed it. */
  step(session: Session, fields: StepFields = {}): void {
    const { episode, step, time, messages } = session;
    const watched = this.watching?.changes(session, fields.trial);
    const changes = fields.memory === undefined ? watched : undefined;
    if (step !== undefined) this.write("steps.jsonl", { episode, step, time, messages, changes, ...fields });
  }

  answer({ task, track, question }: Question, answer: unknown, fields: AnswerFields = {}): void {
    this.write("results.jsonl", { task, track, answer, retrieved: this.watching?.retrieved(question), ...fields });
  }

  private write(name: string, row: object): void {
    appendFileSync(join(this.folder, name), `${JSON.stringify(row)}\n`);
  }
}

type Item = { namespace: string[]; key: string; value: Record<string, unknown> | null };
/** The methods of a LangGraph store that are watched. */
export type Store = {
  batch(operations: readonly object[]): Promise<unknown>;
  put(namespace: string[], key: string, value: Record<string, unknown>): Promise<void>;
  delete(namespace: string[], key: string): Promise<void>;
  get(namespace: string[], key: string): Promise<Item | null>;
  search(namespace: string[], options?: { query?: string }): Promise<Item[]>;
};
/** One with no text was deleted. */
type Written = { id: string; text?: string; source?: string[] };

/** Gathers what a store does until a step or an answer takes it. */
class Watch {
  private readonly stores = new WeakSet<Store>();
  private readonly entries = new Map<string, Required<Written>>();
  private readonly writes: Written[] = [];
  private readonly reads: { query: string; hits: Written[] }[] = [];
  private questions: string[] = [];
  private episode = "";
  /** How many of the writes were made while a question of this episode was answered. */
  private late = 0;

  /** A graph calls `batch`, which some stores' other methods pass by. Where both are seen, the repeat changes nothing. */
  attach(store: Store): void {
    if (this.stores.has(store)) return;
    this.stores.add(store);
    const wrote = (item: Item): unknown => this.writes.push(writtenOf(item));
    const read = (found: unknown, query = ""): unknown =>
      this.reads.push({ query, hits: ([found ?? []].flat() as Item[]).map(writtenOf) });
    store.put = observed(store, store.put, ([namespace, key, value]) => wrote({ namespace, key, value }));
    store.delete = observed(store, store.delete, ([namespace, key]) => wrote({ namespace, key, value: null }));
    store.get = observed(store, store.get, (_, item) => read(item));
    store.search = observed(store, store.search, ([, options], items) => read(items, options?.query));
    store.batch = observed(store, store.batch, ([operations], results) => {
      for (const [at, operation] of operations.entries()) {
        if ("value" in operation) wrote(operation as Item);
        else if ("key" in operation || "namespacePrefix" in operation)
          read((results as unknown[])[at], (operation as { query?: string }).query);
      }
    });
  }

  changes({ episode, step, messages = [], questions = [] }: Session, trial: number | undefined): Change[] {
    if (this.episode !== JSON.stringify([episode, trial])) {
      this.episode = JSON.stringify([episode, trial]);
      this.entries.clear();
      this.writes.splice(0, this.late);
    }
    this.late = 0;
    this.reads.length = 0;
    this.questions = questions.map(({ question }) => question).sort((a, b) => b.length - a.length);
    // A session that is not recorded leaves its writes to the next.
    return step === undefined ? [] : this.writes.splice(0).flatMap((write) => this.change(write, messages));
  }

  /** A search that quotes another of the session's questions waits for that one, so they can be asked together. */
  retrieved(question: string): Entry[] | undefined {
    this.late = this.writes.length;
    let found: Map<string, Entry> | undefined;
    for (const read of this.reads.splice(0)) {
      if ((this.questions.find((text) => read.query.includes(text)) ?? question) !== question) this.reads.push(read);
      else {
        found ??= new Map();
        for (const { id, text = "" } of read.hits) found.set(id, { id, text });
      }
    }
    return found && [...found.values()];
  }

  private change({ id, text, source: stated }: Written, messages: Message[]): Change[] {
    if (text === undefined) return this.entries.delete(id) ? [{ op: "delete", id }] : [];
    const old = this.entries.get(id);
    const told = messages.flatMap((message) => (quotes(text, message) ? (message.id ?? []) : []));
    const entry = { id, text, source: stated ?? [...new Set([...(old?.source ?? []), ...told])] };
    this.entries.set(id, entry);
    return JSON.stringify(entry) === JSON.stringify(old) ? [] : [{ op: old ? "update" : "add", ...entry }];
  }
}

function observed<Given extends unknown[], Result>(
  store: Store,
  method: (...given: Given) => Promise<Result>,
  observe: (given: Given, result: Result) => unknown,
): (...given: Given) => Promise<Result> {
  return async (...given) => {
    const result = await method.apply(store, given);
    observe(given, result);
    return result;
  };
}

/** A message as short as "Yes" turns up by chance, so it must be a third of the text. */
function quotes(text: string, { content }: Message): boolean {
  const said = typeof content === "string" ? content.trim() : "";
  return said !== "" && text.includes(said) && said.length >= Math.min(20, text.length / 3);
}

function writtenOf({ namespace, key, value }: Item): Written {
  const id = [...namespace, key].join("/");
  if (!value) return { id };
  const { source, ...rest } = value;
  return Array.isArray(source) ? { id, text: textOf(rest), source: source.map(String) } : { id, text: textOf(value) };
}

/** A value that holds one text is that text. Any other gets a line for each part, as in "home city: Lyon". */
function textOf(value: object): string {
  const parts = partsOf(JSON.parse(JSON.stringify(value)), []);
  const [only] = parts;
  if (only && parts.length === 1 && /^(text|content|memory|data)$/.test(only.names.at(-1) ?? "")) return only.text;
  return parts.map(({ names, text }) => `${names.join(" ")}: ${text}`).join("\n");
}

function partsOf(value: unknown, names: string[]): { names: string[]; text: string }[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((part) => partsOf(part, names));
  if (typeof value !== "object") return [{ names, text: String(value) }];
  return Object.entries(value).flatMap(([name, part]) => partsOf(part, [...names, name]));
}
