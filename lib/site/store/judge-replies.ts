import type { ReplyStore } from "@/lib/local/models/reply-store";
import { catalog } from "./catalog";

/** Well under the number of parameters that a query may have. */
const BATCH = 400;

function* batchesOf(hashes: readonly string[]): Generator<{ hash: { in: string[] } }> {
  for (let from = 0; from < hashes.length; from += BATCH) yield { hash: { in: hashes.slice(from, from + BATCH) } };
}

export async function findReplies(hashes: readonly string[]): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const where of batchesOf(hashes)) {
    const replies = await catalog().judgeReply.findMany({ where, select: { hash: true, text: true } });
    for (const { hash, text } of replies) found.set(hash, text);
  }
  return found;
}

export async function forgetReplies(hashes: readonly string[]): Promise<void> {
  for (const where of batchesOf(hashes)) await catalog().judgeReply.deleteMany({ where });
}

/** Changes whenever the stored replies do. Counts suffice, since replies are deleted only when a new job is queued. */
export async function repliesRevision(): Promise<string> {
  return `${await catalog().judgeJob.count()} ${await catalog().judgeReply.count()}`;
}

/** The first reply to a prompt stands, since a scoring may already rest on it. */
export function repliesOf(model: string): ReplyStore {
  return {
    get: async (hash) => (await findReplies([hash])).get(hash),
    set(hash, reply) {
      // PostgreSQL cannot store a NUL.
      const text = reply.replaceAll("\0", "\uFFFD");
      // With a field to update, this is one statement, which two workers can run at once.
      return catalog().judgeReply.upsert({ where: { hash }, create: { hash, model, text }, update: { hash } });
    },
  };
}
