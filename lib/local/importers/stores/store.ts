import { InputError, type Key, type Result, type Step } from "@/lib/core/bundle";
import type { Spot, UploadFile } from "@/lib/local/files";
import { type Answers, taskOf } from "./answers";
import { cluesOf } from "./clues";
import { Conversations, sessionText } from "./conversations";
import { historyOf, type Identified } from "./history";
import { type Outcome, type Tally, WHY } from "./notices";
import { listedIn, resolveRetrieved } from "./retrieved";
import { StoreSpool } from "./spool";
import { stepsOf } from "./steps";
import { readLists, readStoreFile, saysItIsStore } from "./store-files";
import { type Ballot, ballotOf, tieConversations } from "./tie-conversations";
import { tieSessions } from "./tie-sessions";

/**
 * `isGiven`: its owner said that it is this run's store. `isShared`: it could as well be another run's of the upload.
 * `lists`: where it is a file of results, those of its lists that hold memories.
 */
export type Candidate = { file: UploadFile; isGiven: boolean; isShared: boolean; lists?(): AsyncIterable<Spot> };

const SAMPLED = 500;
const QUOTED_CHARS = 60;

/** The memory of one run, read from the files of its store and tied to its conversations. */
export class Store {
  /** The rows' fields that proved to list the ids of its entries. */
  readonly idFields = new Set<string>();
  readonly tally: Tally = { entries: 0, undated: 0, changes: 0, conversations: 0 };
  private readonly spool = new StoreSpool();
  private readonly known: Conversations;
  private files = 0;

  constructor(
    private readonly key: Key | null,
    private readonly answers: Answers,
  ) {
    this.known = new Conversations(key, answers);
  }

  /** Null for a file that proves to be no store, and never said that it was one. */
  async read(candidate: Candidate): Promise<Outcome | null> {
    const { file, isGiven, lists } = candidate;
    const isNamed = isGiven || lists !== undefined || saysItIsStore(file);
    try {
      const ballots = await this.spoolFile(candidate);
      if (lists && ballots.length === 0) return null;
      const outcome = this.tie(ballots, candidate, isNamed);
      return outcome.tied > 0 || isNamed ? outcome : null;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return isNamed ? { place: error.place, tied: 0, why: error } : null;
    }
  }

  /** Called once every file has been read. */
  index(): void {
    for (const episode of this.answers.episodes.keys()) {
      const history = this.historyOf(episode);
      if (history.length) this.tally.conversations++;
      const seen = new Set<string>();
      for (const { op, id, text, step } of history) {
        if (op !== "delete") this.spool.addEntry(episode, id, text);
        if (op !== "add") this.tally.changes++;
        if (seen.has(id)) continue;
        seen.add(id);
        this.tally.entries++;
        if (step === undefined) this.tally.undated++;
      }
    }
  }

  withRetrieved(result: Result): Result {
    const { episode = "", question } = taskOf(result, this.key);
    const entryText = (id: string): string | undefined => this.spool.entryText(episode, id);
    const listed = result.retrieved === undefined ? listedIn(result.metadata, entryText) : undefined;
    if (listed) this.idFields.add(listed.field);
    const resolved = resolveRetrieved(result.retrieved ?? listed?.ids, entryText);
    const retrieved = resolved ?? (question ? this.spool.foundFor(question) : undefined);
    // A store has no token counts, and steps without any would pass for a run that never compressed.
    return { ...result, retrieved, unmeasured: [...(result.unmeasured ?? []), "compression"] };
  }

  *steps(): Generator<Step> {
    for (const [episode, { trials }] of this.answers.episodes) {
      const steps = stepsOf(episode, this.historyOf(episode), this.known.sessionsOf(episode));
      for (const trial of trials) for (const step of steps) yield { ...step, trial };
    }
  }

  close(): void {
    this.spool.close();
  }

  private historyOf(episode: string): Identified[] {
    const writes = this.spool.writesOf(episode);
    return writes.length ? historyOf(tieSessions(writes, this.known.sessionsOf(episode))) : [];
  }

  private async spoolFile({ file, lists }: Candidate): Promise<(Ballot & { n: number })[]> {
    const number = this.files++;
    const ballots: (Ballot & { n: number; order: number })[] = [];
    for await (const write of lists ? readLists(lists()) : readStoreFile(file)) {
      if (write.op === "search") {
        this.spool.addSearch(write);
        continue;
      }
      const { op, id, text, isLogged, order = 0 } = write;
      const clues = cluesOf(write, file.path, this.known);
      const n = this.spool.add({ op, id, text, isLogged, clues, file: number }, order);
      ballots.push({ ...ballotOf(write, clues, file.path, this.known), n, order });
    }
    return ballots.sort((a, b) => a.order - b.order);
  }

  private tie(ballots: (Ballot & { n: number })[], { file, isShared }: Candidate, isNamed: boolean): Outcome {
    const { episodes } = this.answers;
    const refused = (why: Outcome["why"]): Outcome => ({ place: { file: file.path }, tied: 0, why });
    if (ballots.length === 0) return refused(WHY.empty);
    if (episodes.size === 0) return refused(WHY.noConversations);
    const tied = tieConversations(ballots, isNamed && episodes.size === 1 ? [...episodes.keys()][0] : undefined);
    const own = ballots.flatMap(({ n }, at) => (episodes.has(tied[at] ?? "") ? { n, episode: tied[at] ?? "" } : []));
    const lost = tied.filter((episode) => episode === undefined).length;
    if (lost * 2 > ballots.length) return refused(WHY.unknownConversation);
    if (own.length === 0) return refused(WHY.otherConversations);
    const sample = own.filter((_, at) => at % Math.ceil(own.length / SAMPLED) === 0);
    if (isShared && !this.wasRetrieved(sample)) return refused(WHY.severalRuns);
    if (!isNamed && !this.wasRetrieved(sample) && !this.isWrittenFromSessions(sample)) return refused(WHY.empty);
    for (const { n, episode } of own) this.spool.tie(n, episode);
    return { place: { file: file.path }, tied: own.length, why: lost ? WHY.someLost(lost) : undefined };
  }

  /** Whether the run's results quote some of these entries. */
  private wasRetrieved(sample: { n: number }[]): boolean {
    const retrieved = this.answers.retrieved.join("\n");
    const starts = sample.map(({ n }) => this.spool.write(n).text.slice(0, QUOTED_CHARS));
    return starts.filter((start) => start && retrieved.includes(start)).length >= Math.min(3, sample.length);
  }

  /** Whether most entries have a session and are not its own turns, as they are in a copy of the conversations. */
  private isWrittenFromSessions(sample: { n: number; episode: string }[]): boolean {
    const first = sample[0]?.episode ?? "";
    const sessions = this.known.sessionsOf(first);
    const writes = sample.filter(({ episode }) => episode === first).map(({ n }) => this.spool.write(n));
    const said = sessions.map(sessionText).join("\n");
    const fitting = tieSessions(writes, sessions).filter(
      ({ step, text }) => step !== undefined && !said.includes(text.slice(-QUOTED_CHARS)),
    );
    return sessions.length > 0 && fitting.length * 2 > writes.length;
  }
}
