import { join } from "node:path";
import { z } from "zod";
import { trackOf } from "@/lib/core/benchmarks";
import { InputError, Key, type KeyRecord, type KeyTask, type Step } from "@/lib/core/bundle";
import { readLines } from "@/lib/local/files";
import { PackedSessions } from "@/lib/local/pack/packed-sessions";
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
  const linesOf = (records: readonly object[]): string =>
    records.map((record) => `${JSON.stringify(record)}\n`).join("");
  for (let from = 0; from < key.tasks.length; from += 500) yield linesOf(key.tasks.slice(from, from + 500));
  for (const sessions of key.sessions.values()) yield linesOf(sessions);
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

export const loadKeyVersion = (version: KeyVersion): Promise<Key> =>
  Key.from(storedRecords(version), new PackedSessions());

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
export function versionsByTrack<Version extends Pick<KeyVersion, "tracks">>(
  newestFirst: readonly Version[],
): Map<string, Version> {
  const covered = newestFirst.flatMap((version) =>
    Object.keys(KeyTracks.parse(version.tracks)).map((track) => [track, version] as const),
  );
  return new Map(covered.reverse());
}

/** Each track from its own version, as one key. Null if there are none. */
export async function loadKey(byTrack: ReadonlyMap<string, KeyVersion>): Promise<Key | null> {
  async function* records(): AsyncGenerator<KeyRecord> {
    const sessionsFrom = new Map<string, KeyVersion>();
    for (const version of new Set(byTrack.values())) {
      const episodes = new Set<string | undefined>();
      for await (const record of storedRecords(version)) {
        const isOwn =
          record.kind === "task" ? byTrack.get(record.task.track) === version : episodes.has(record.session.episode);
        if (!isOwn) continue;
        if (record.kind === "task") episodes.add(record.task.episode);
        // Versions that share an episode have the same sessions for it.
        else if ((sessionsFrom.get(record.session.episode) ?? version) !== version) continue;
        else sessionsFrom.set(record.session.episode, version);
        yield record;
      }
    }
  }
  return byTrack.size ? Key.from(records(), new PackedSessions()) : null;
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

/** Sessions are found by their episode alone, so one track's must never stand in for another's, least of all a hidden one's. */
async function requireSameEpisodes(
  { key, hidden, note }: NewKey,
  byTrack: ReadonlyMap<string, KeyVersion>,
): Promise<void> {
  const episodes = new Set(key.tasks.map(({ episode }) => episode));
  const staying = [...byTrack].filter(([track]) => !key.tracks.has(track));
  for (const version of new Set(staying.map(([, version]) => version))) {
    const other = await loadKey(new Map(staying.filter(([, own]) => own === version)));
    for (const [episode, track] of new Map(other?.tasks.map(({ episode, track }) => [episode, track]))) {
      if (episode === undefined || !episodes.has(episode)) continue;
      const [mine, theirs] = [key.sessions.get(episode), other?.sessions.get(episode)];
      const mustAgree = (mine && theirs) || hidden !== version.hidden;
      if (!mustAgree || JSON.stringify(mine) === JSON.stringify(theirs)) continue;
      const problem = `the key of ${track} also has an episode "${episode}", with other sessions.`;
      throw new InputError({ file: note }, problem, "Give the episode another id, or add both tracks in one key.");
    }
  }
}

/** Adds a version, unless the same already grades its tracks, and has the benchmark's runs scored again under it. */
export async function addKey(added: NewKey): Promise<AddedKey> {
  const { benchmark: id, key, hidden, note } = added;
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
    await requireSameEpisodes(added, byTrack);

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
