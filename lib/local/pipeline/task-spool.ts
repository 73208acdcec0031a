import { Spool } from "@/lib/local/held/spool";
import { type EpisodeId, nameOf } from "./episode-id";

/** Holds graded tasks on disk until their episode has been read. */
export class TaskSpool {
  private readonly spool = new Spool();
  private readonly waiting = new Map<string, EpisodeId>();

  /** `line` is from `waitingLine`. */
  add(episode: EpisodeId, line: string): void {
    const name = nameOf(episode);
    this.waiting.set(name, episode);
    this.spool.add(name, line);
  }

  /** Those whose tasks have not been taken. */
  episodes(): EpisodeId[] {
    return [...this.waiting.values()];
  }

  take(episode: EpisodeId): ReturnType<Spool["read"]> {
    this.waiting.delete(nameOf(episode));
    return this.spool.read(nameOf(episode));
  }

  close(): void {
    this.spool.close();
  }
}
