import { createContext, use, useEffect, useState } from "react";

const MOST_KEPT = 80;

/** The API's replies by address. Each names its scoring, so none goes out of date. */
export class Replies {
  private readonly known: Map<string, unknown>;
  private readonly asked = new Map<string, Promise<void>>();

  constructor(preloaded: Record<string, unknown> = {}) {
    this.known = new Map(Object.entries(preloaded));
  }

  get<Reply>(url: string): Reply | undefined {
    // They are our own server's, so they need no parsing.
    return this.known.get(url) as Reply | undefined;
  }

  async load(url: string): Promise<void> {
    if (this.known.has(url)) return;
    const asking = this.asked.get(url) ?? this.fetch(url).finally(() => this.asked.delete(url));
    this.asked.set(url, asking);
    return asking;
  }

  private async fetch(url: string): Promise<void> {
    const response = await fetch(url).catch(() => null);
    const body = await response?.json().catch(() => null);
    if (!response?.ok || !body) throw new Error(body?.detail ?? "The server could not be reached.");
    this.known.set(url, body);
    for (const oldest of this.known.keys()) if (this.known.size > MOST_KEPT) this.known.delete(oldest);
  }
}

export const RepliesContext = createContext(new Replies());

/** While `waiting`, `reply` is still the one before, so that stepping never flashes an empty pane. */
export type Loading<Reply> = { reply: Reply | null; waiting: boolean; error: string | null; retry(): void };

/** Asks for one thing at a time, so that a drag skips what it passes, and then for what may be wanted `next`. */
export function useReply<Reply>(url: string | null, next: readonly string[] = []): Loading<Reply> {
  const replies = use(RepliesContext);
  const [last, setLast] = useState<Reply | null>(null);
  const [asking, setAsking] = useState<object | null>(null);
  const [failure, setFailure] = useState<{ url: string; message: string } | null>(null);
  const found = url === null ? null : replies.get<Reply>(url);
  const error = failure?.url === url ? failure.message : null;
  if (found !== undefined && found !== last) setLast(found);

  useEffect(() => {
    if (url === null || found || asking || error) return;
    setAsking({});
    replies
      .load(url)
      .then(() => setLast(replies.get<Reply>(url) ?? null))
      .catch(({ message }: Error) => setFailure({ url, message }))
      .finally(() => setAsking(null));
  }, [replies, url, found, asking, error]);

  const wanted = found ? next.join(" ") : "";
  useEffect(() => {
    // One that fails is asked for again when it is needed, and says so then.
    for (const each of wanted ? wanted.split(" ") : []) replies.load(each).catch(() => {});
  }, [replies, wanted]);

  const waiting = found === undefined && !error;
  return { reply: waiting ? last : (found ?? null), waiting, error, retry: () => setFailure(null) };
}
