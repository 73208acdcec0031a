import { join } from "node:path";
import { z } from "zod";
import { trackOf } from "@/lib/benchmarks";
import { UNDECLARED } from "@/lib/benchmarks/longmemeval";
import { InputError, Key, type KeyRecord, type KeyTask, type Step } from "@/lib/bundle";
import { readLines } from "@/lib/files";
import { requireBenchmark } from "./benchmarks";
import { blobFile, putBlob } from "./blobs";
import { catalog, type KeyVersion } from "./catalog";
import { newId } from "./ids";
import { requeue } from "./queue";
import { Refusal } from "./refusal";
import { receive, withScratch } from "./scratch";

/** The number of tasks that count in each track that a version covers. */
export const KeyTracks = z.record(z.string(), z.int());

export type NewKey = { benchmark: string; key: Key; hidden: boolean; note: string };
export type AddedKey = { version: KeyVersion; isNew: boolean; requeued: number };

/** A key is stored as it was read, so grading never parses a dataset file again. Tasks come before sessions. */
function* storedLines(key: Key): Generator<string> {
  const records = [...key.tasks, ...[...key.sessions.values()].flat()];
  for (let from = 0; from < records.length; from += 500) {
    yield records
      .slice(from, from + 500)
      .map((record) => `${JSON.stringify(record)}\n`)
      .join("");
  }
}

async function* storedRecords({ id }: KeyVersion): AsyncGenerator<KeyRecord> {
  const place = { file: "the key" };
  for await (const lines of readLines({ path: place.file, location: await blobFile("keys", id) })) {
    for (const { text } of lines) {
      const record: KeyTask | Step = JSON.parse(text);
      yield "task" in record ? { kind: "task", task: record, place } : { kind: "session", session: record, place };
    }
  }
}

export const loadKeyVersion = (version: KeyVersion): Promise<Key> => Key.from(storedRecords(version));

export async function* storedTasks(version: KeyVersion): AsyncGenerator<KeyTask> {
  for await (const record of storedRecords(version)) {
    if (record.kind !== "task") return;
    yield record.task;
  }
}

/** Newest first. */
export function keyVersions(benchmark: string): Promise<KeyVersion[]> {
  return catalog().keyVersion.findMany({ where: { benchmark }, orderBy: { version: "desc" } });
}

/** The version that grades each track: the latest that covers it. */
export function versionsByTrack(newestFirst: readonly KeyVersion[]): Map<string, KeyVersion> {
  const covered = newestFirst.flatMap((version) =>
    Object.keys(KeyTracks.parse(version.tracks)).map((track) => [track, version] as const),
  );
  return new Map(covered.reverse());
}

/** The hidden version whose gold a run on this track gets to hold, if any. */
export function hiddenVersionOn(track: string, byTrack: ReadonlyMap<string, KeyVersion>): KeyVersion | undefined {
  const read = track === UNDECLARED && !byTrack.has(track) ? [...byTrack.values()] : [byTrack.get(track)];
  return read.find((version) => version?.hidden);
}

/** Each track from its own version, as one key. Null if there are none. */
export async function loadKey(byTrack: ReadonlyMap<string, KeyVersion>): Promise<Key | null> {
  async function* records(): AsyncGenerator<KeyRecord> {
    for (const version of new Set(byTrack.values())) {
      const episodes = new Set<string | undefined>();
      for await (const record of storedRecords(version)) {
        const isOwn =
          record.kind === "task" ? byTrack.get(record.task.track) === version : episodes.has(record.session.episode);
        if (!isOwn) continue;
        if (record.kind === "task") episodes.add(record.task.episode);
        yield record;
      }
    }
  }
  return byTrack.size ? Key.from(records()) : null;
}

/** `hidden` if any of its tracks is. */
export async function requireCurrentKey(benchmarkId: string): Promise<{ key: Key; hidden: boolean }> {
  const { id, name } = await requireBenchmark(benchmarkId);
  const versions = versionsByTrack(await keyVersions(id));
  const key = await loadKey(versions);
  if (!key)
    throw new Refusal(
      "not-found",
      `${name} has no key here. An admin can add one with \`memboard key add ${id} FILE\`.`,
    );
  return { key, hidden: [...versions.values()].some(({ hidden }) => hidden) };
}

/** Adds a version, unless the same already grades its tracks, and has the benchmark's runs scored again under it. */
export async function addKey({ benchmark: id, key, hidden, note }: NewKey): Promise<AddedKey> {
  const benchmark = await requireBenchmark(id);
  const stray = [...key.tracks.keys()].find((track) => !trackOf(benchmark, track));
  if (stray !== undefined) {
    const remedy = `The tracks of ${benchmark.name} are ${benchmark.tracks.map((track) => track.id).join(", ")}.`;
    throw new InputError({ file: note }, `this key has tasks on a track "${stray}".`, remedy);
  }
  return withScratch(async (scratch) => {
    const { location, sha256 } = await receive({ bytes: storedLines(key) }, join(scratch, "key"));
    const earlier = await keyVersions(benchmark.id);
    const byTrack = versionsByTrack(earlier);
    const [same, ...others] = new Set(Array.from(key.tracks.keys(), (track) => byTrack.get(track)));
    if (!others.length && same?.sha256 === sha256 && same.hidden === hidden)
      return { version: same, isNew: false, requeued: 0 };

    const data = {
      id: newId(),
      benchmark: benchmark.id,
      version: (earlier[0]?.version ?? 0) + 1,
      hidden,
      sha256,
      note,
      tracks: Object.fromEntries(
        Array.from(key.tracks, ([track, tasks]) => [
          track,
          [...tasks.values()].filter(({ excluded }) => excluded === undefined).length,
        ]),
      ),
      excluded: key.tasks.filter((task) => task.excluded !== undefined).length,
    };
    await putBlob("keys", data.id, location);
    return catalog().$transaction(async (transaction) => {
      const version = await transaction.keyVersion.create({ data });
      // Work that is under way may have read the older key.
      const affected = [{ current: { benchmark: benchmark.id } }, { status: "scoring" as const, currentId: null }];
      return { version, isNew: true, requeued: await requeue({ OR: affected }, transaction) };
    });
  });
}
