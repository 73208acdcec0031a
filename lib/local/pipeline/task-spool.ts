import type { Spans } from "@/lib/local/files/spans";
import { Spool } from "@/lib/local/held/spool";
import { type EpisodeId, nameOf } from "./episode-id";

/** Holds graded tasks on disk until their episode has been read. */
export class TaskSpool {
  private spool: Spool | undefined;
  private readonly waiting = new Map<string, { episode: EpisodeId; bounds: number[] }>();

  constructor(private readonly scratch?: string) {}

  /** `line` is from `waitingLine`. */
  add(episode: EpisodeId, line: string): void {
    const name = nameOf(episode);
    const waiting = this.waiting.get(name) ?? { episode, bounds: [] };
    if (waiting.bounds.length === 0) this.waiting.set(name, waiting);
    this.spool ??= new Spool(this.scratch);
    this.spool.add(line, waiting.bounds);
  }

  /** Those whose tasks have not been taken. */
  episodes(): EpisodeId[] {
    return Array.from(this.waiting.values(), ({ episode }) => episode);
  }

  /** Null if the episode has no tasks. */
  take(episode: EpisodeId): Spans | null {
    const waiting = this.waiting.get(nameOf(episode));
    this.waiting.delete(nameOf(episode));
    return waiting && this.spool ? this.spool.spans(waiting.bounds) : null;
  }

  close(): void {
    this.spool?.close();
  }
}
