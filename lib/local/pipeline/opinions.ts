import type { Doubt, OpinionOn } from "@/lib/core/diagnosis";
import { asReply, opinionWording, readOpinion } from "@/lib/core/scoring/judge/opinion";
import { type Question, questionKey } from "@/lib/local/models/question";
import type { FindReplies } from "@/lib/local/models/reply-store";
import type { SecondOpinion } from "@/lib/local/pack";

/** Plain data, so that it can cross to another thread. `models` is one for every track, or one by track. */
export type KnownReplies = { models: string | ReadonlyMap<string, string>; replies: ReadonlyMap<string, string> };

export function opinionQuestion(doubt: Doubt): Question {
  const { candidates } = doubt;
  return { ...opinionWording(doubt), isReadable: (reply) => readOpinion(reply, { candidates }) !== null };
}

/** Answers the doubts of one task from a model's replies, and notes which it could answer. It calls no model. */
export class Consultation {
  /** The doubts that have no readable reply, by the key of their prompt. */
  readonly open = new Map<string, Doubt>();
  private readonly used: SecondOpinion["replies"] = {};

  constructor(
    private readonly model: string,
    private readonly replies: Pick<ReadonlyMap<string, string>, "get">,
  ) {}

  readonly opinionOn: OpinionOn = (doubt) => {
    const key = questionKey(this.model, opinionWording(doubt));
    const reply = this.replies.get(key);
    const opinion = reply === undefined ? null : readOpinion(reply, doubt);
    if (opinion) this.used[key] = asReply(opinion);
    else this.open.set(key, doubt);
    return opinion ?? undefined;
  };

  get secondOpinion(): SecondOpinion | undefined {
    return Object.keys(this.used).length ? { model: this.model, replies: this.used } : undefined;
  }
}

/** Undefined on a track that has no model for second opinions. */
export function consultationOn(track: string, known: KnownReplies | undefined): Consultation | undefined {
  const model = typeof known?.models === "string" ? known.models : known?.models.get(track);
  return known && model !== undefined ? new Consultation(model, known.replies) : undefined;
}

/**
 * The stored replies that scoring has asked for so far. Diagnosis never waits, so a run is scored once to learn its
 * doubts, and again if the store turns out to have replies to them.
 */
export class StoredOpinions {
  readonly known: KnownReplies;
  private readonly replies = new Map<string, string>();
  private readonly wanted = new Set<string>();

  constructor(
    models: KnownReplies["models"],
    private readonly find: FindReplies,
  ) {
    this.known = { models, replies: this.replies };
  }

  want(keys: Iterable<string>): void {
    for (const key of keys) if (!this.replies.has(key)) this.wanted.add(key);
  }

  /** Fetches the replies that are wanted, and says whether there were any. */
  async load(): Promise<boolean> {
    const before = this.replies.size;
    const found = await this.find([...this.wanted]);
    this.wanted.clear();
    for (const [key, reply] of found) if (reply) this.replies.set(key, reply);
    return this.replies.size > before;
  }
}
