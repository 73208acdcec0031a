import { join } from "node:path";
import { InputError } from "@/lib/core/bundle";
import type { Source } from "@/lib/local/files";
import { readKey } from "@/lib/local/pipeline";
import type { KeyReply } from "@/lib/site/api/keys";
import { requireBenchmark } from "@/lib/site/store/benchmarks";
import { type Actor, recordEvent } from "@/lib/site/store/events";
import { type AddedKey, addKey, KeyTracks } from "@/lib/site/store/keys";
import { Refusal } from "@/lib/site/store/refusal";
import { type Incoming, receive, withScratch } from "@/lib/site/store/scratch";

export function keyReply({ version, isNew, requeued }: AddedKey): KeyReply {
  const tracks = Object.entries(KeyTracks.parse(version.tracks)).map(
    ([track, tasks]) => `${track} (${tasks.toLocaleString("en")})`,
  );
  const name = `${version.hidden ? "Hidden key" : "Key"} version ${version.version} of ${version.benchmark}`;
  const excluded = version.excluded ? `, and ${version.excluded} excluded` : "";
  const again = requeued ? ` ${requeued} ${requeued === 1 ? "run is" : "runs are"} being scored again.` : "";
  const message = isNew
    ? `${name} added, with tasks in ${tracks.join(", ")}${excluded}.${again}`
    : `${name} is this very key, so nothing changed.`;
  return { benchmark: version.benchmark, version: version.version, isNew, requeued, message };
}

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
  hidden: boolean,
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
  return keyReply(await addKey({ benchmark: id, key, hidden, note: source.name }));
}

type Transfer = { name: string; body: Incoming; hidden: boolean; sha256?: string };

export function receiveKey(benchmark: string, { name, body, hidden, sha256 }: Transfer): Promise<KeyReply> {
  return withScratch(async (scratch) => {
    const received = await receive(body, join(scratch, "dataset"));
    if (sha256 && received.sha256 !== sha256) {
      const problem = `The download has the SHA-256 hash ${received.sha256}, not the pinned ${sha256}, so it was not added.`;
      throw new Refusal(
        "conflict",
        `${problem} If its authors have revised it, check the file yourself and add it by hand.`,
      );
    }
    return addKeyFile(benchmark, { location: received.location, name, scratch }, hidden);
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
  return receiveKey(id, { name: filename, body: { bytes: reply.body }, hidden: false, sha256: dataset.sha256 });
}
