import { join } from "node:path";
import { InputError } from "@/lib/core/bundle";
import type { Source } from "@/lib/local/files";
import { readKey } from "@/lib/local/pipeline";
import type { KeyReply } from "@/lib/site/api/keys";
import { requireBenchmark } from "@/lib/site/store/benchmarks";
import { type Actor, recordEvent } from "@/lib/site/store/events";
import { addKey, type KeyChoices } from "@/lib/site/store/new-key";
import { type Incoming, receive } from "@/lib/site/store/receive";
import { Refusal } from "@/lib/site/store/refusal";
import { withScratch } from "@/lib/site/store/scratch";
import { keyReply } from "./key-reply";

/** Puts a new version in the history, since it may move every rank. */
export async function recordKey(actor: Actor, reply: KeyReply, kind: "key" | "erratum" = "key"): Promise<KeyReply> {
  if (!reply.isNew) return reply;
  const { id, name, delisted } = await requireBenchmark(reply.benchmark);
  const summary = `${kind === "key" ? "added" : "published an erratum as"} key version ${reply.version} of ${name}`;
  await recordEvent(actor, { kind, summary, benchmark: id, isPublic: !delisted });
  return reply;
}

/** Adds a key version from a benchmark's own dataset file, or from ours. */
export async function addKeyFile(
  benchmarkId: string,
  source: Source & { name: string },
  choices: KeyChoices = {},
): Promise<KeyReply> {
  const { id } = await requireBenchmark(benchmarkId);
  const { key, benchmark } = await readKey(source);
  if (benchmark && benchmark !== id) {
    throw new InputError(
      { file: source.name },
      `this is the dataset of ${benchmark}, not of ${id}.`,
      `Add it to ${benchmark}.`,
    );
  }
  return keyReply(await addKey({ ...choices, benchmark: id, key, note: source.name }));
}

type Transfer = KeyChoices & { name: string; body: Incoming; sha256?: string };

export function receiveKey(benchmark: string, { name, body, sha256, ...choices }: Transfer): Promise<KeyReply> {
  return withScratch(async (scratch) => {
    const received = await receive(body, join(scratch, "dataset"));
    if (sha256 && received.sha256 !== sha256) {
      const problem = `The download has the SHA-256 hash ${received.sha256}, not the pinned ${sha256}, so it was not added.`;
      throw new Refusal(
        "conflict",
        `${problem} If its authors have revised it, check the file yourself and add it by hand.`,
      );
    }
    return addKeyFile(benchmark, { location: received.location, name, scratch }, choices);
  });
}

const DOWNLOAD_MS = 10 * 60_000;

/** Downloads a benchmark's dataset from the address in its definition, and adds it only if it has the pinned hash. */
export async function fetchKey(benchmarkId: string): Promise<KeyReply> {
  const { id, name, dataset } = await requireBenchmark(benchmarkId);
  const byHand = `Get the file yourself, and add it on the admin page or with \`memboard key add ${id} FILE\`.`;
  if (!dataset) throw new Refusal("not-found", `No public address is known for the dataset of ${name}. ${byHand}`);
  const reply = await fetch(dataset.url, { signal: AbortSignal.timeout(DOWNLOAD_MS) }).catch(() => null);
  if (!reply?.ok || !reply.body) {
    throw new Refusal(
      "conflict",
      `${dataset.url} ${reply ? `answered ${reply.status}` : "could not be reached"}. ${byHand}`,
    );
  }
  const filename = new URL(dataset.url).pathname.split("/").at(-1) || "dataset";
  return receiveKey(id, { name: filename, body: { bytes: reply.body }, sha256: dataset.sha256 });
}
