import { LRUCache } from "lru-cache";
import { Sessions, type Step } from "@/lib/core/bundle";
import { compress, decompress } from "./blocks";

const MOST_LOOSE = 2000;

/** An episode's sessions as they are held, which is cheap to hand to another thread. */
export type HeldSessions = { blocks: readonly Uint8Array[]; loose: readonly Step[] };

export const unpackSessions = ({ blocks, loose }: HeldSessions): Step[] =>
  blocks.flatMap((block): Step[] => JSON.parse(decompress(block))).concat(loose);

export const heldSessions = (sessions: Sessions, episode: string): HeldSessions =>
  sessions instanceof PackedSessions ? sessions.held(episode) : { blocks: [], loose: sessions.get(episode) ?? [] };

/** Sessions that are compressed as they pile up. As objects, those of a key of LifeSide's size take 150 MB. */
export class PackedSessions extends Sessions {
  private readonly blocks = new Map<string, Buffer[]>();
  private readonly loose = new Set<string>();
  private looseCount = 0;
  private readonly unpacked = new LRUCache<string, Step[]>({
    max: 8,
    memoMethod: (episode) => unpackSessions({ blocks: this.blocks.get(episode) ?? [], loose: [] }),
  });

  override get(episode: string): readonly Step[] | undefined {
    const latest = super.get(episode);
    return this.blocks.has(episode) ? [...this.unpacked.memo(episode), ...(latest ?? [])] : latest;
  }

  held(episode: string): HeldSessions {
    return { blocks: this.blocks.get(episode) ?? [], loose: super.get(episode) ?? [] };
  }

  override add(session: Step): void {
    super.add(session);
    this.loose.add(session.episode);
    if (++this.looseCount === MOST_LOOSE) this.pack();
  }

  private pack(): void {
    for (const episode of this.loose) {
      // A copy, since the compressor's own buffer is larger than what it holds.
      const block = Buffer.from(compress(JSON.stringify(this.episodes.get(episode)?.splice(0))));
      this.blocks.get(episode)?.push(block) ?? this.blocks.set(episode, [block]);
    }
    this.loose.clear();
    this.unpacked.clear();
    this.looseCount = 0;
  }
}
