import { compressAside } from "./blocks";

/** More blocks than this waiting for a thread would only use memory. */
const MOST_PENDING = 32;

type Store = (body: Buffer) => void;

/** Compresses blocks on other threads while the next ones fill, and stores them in the order given. */
export class Compressor {
  private readonly pending: { body: Promise<Buffer>; store: Store }[] = [];

  /** Whether the caller should wait for `drain` before it adds more. */
  get isFull(): boolean {
    return this.pending.length >= MOST_PENDING;
  }

  add(bytes: Buffer, store: Store): void {
    this.pending.push({ body: compressAside(bytes), store });
  }

  /** Stores the older half of the waiting blocks, which are mostly done by now. */
  async drain(keep = MOST_PENDING / 2): Promise<void> {
    for (const { body, store } of this.pending.splice(0, this.pending.length - keep)) store(await body);
  }
}
