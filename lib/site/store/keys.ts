import { z } from "zod";
import type { Key, KeyRecord, KeyTask, Step } from "@/lib/core/bundle";
import { readLines } from "@/lib/local/files";
import { type KeyUse, largeKeyFrom } from "@/lib/local/held/large-key";
import { requireBenchmark } from "./benchmarks";
import { catalog, type KeyVersion } from "./catalog";
import { dataFolder } from "./environment";
import { DamagedFile, intactFile } from "./intact-blobs";
import { Refusal } from "./refusal";

/** The number of tasks that count in each track that a version covers. */
export const KeyTracks = z.record(z.string(), z.int());

export const Erratum = z.object({ track: z.string(), task: z.string(), reason: z.string() });
export type Erratum = z.infer<typeof Erratum>;

export const errataIn = (tasks: readonly KeyTask[]): Erratum[] =>
  tasks.flatMap(({ track, task, excluded }) => (excluded === undefined ? [] : { track, task, reason: excluded }));

async function* storedRecords({ id, benchmark, version, sha256 }: KeyVersion): AsyncGenerator<KeyRecord> {
  const location = await intactFile(["keys", id], sha256);
  if (!location)
    throw new DamagedFile(
      `The site's copy of key version ${version} of ${benchmark} is lost or damaged. No run is at fault. An admin repairs it by adding the same key file again.`,
    );
  const place = { file: "the key" };
  for await (const lines of readLines({ path: place.file, location })) {
    for (const { text } of lines) {
      const record: KeyTask | Step = JSON.parse(text);
      const line = { text, isRaw: false };
      yield "task" in record
        ? { kind: "task", task: record, place, line }
        : { kind: "session", session: record, place, line };
    }
  }
}

export async function* storedTasks(version: KeyVersion): AsyncGenerator<KeyTask> {
  for await (const record of storedRecords(version)) {
    if (record.kind !== "task") return;
    yield record.task;
  }
}

/** The tasks that a version excludes. A version from 0.1.0 has them only in its file, which is read once. */
export async function errataOf(version: KeyVersion): Promise<Erratum[]> {
  if (version.errata || !version.excluded) return z.array(Erratum).parse(version.errata ?? []);
  const errata: Erratum[] = [];
  for await (const task of storedTasks(version)) errata.push(...errataIn([task]));
  await catalog().keyVersion.updateMany({ where: { id: version.id }, data: { errata } });
  return errata;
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
export async function loadKey(byTrack: ReadonlyMap<string, KeyVersion>, use: KeyUse = {}): Promise<Key | null> {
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
  return byTrack.size ? largeKeyFrom(records(), { scratch: dataFolder("scratch"), ...use }) : null;
}

export async function requireCurrentKey(benchmarkId: string): Promise<{ key: Key; versions: Map<string, KeyVersion> }> {
  const { id, name } = await requireBenchmark(benchmarkId);
  const versions = versionsByTrack(await keyVersions(id));
  const key = await loadKey(versions);
  if (!key)
    throw new Refusal(
      "not-found",
      `${name} has no key here. An admin can add one under Admin, Keys, or with \`memboard key add ${id} FILE\`.`,
    );
  return { key, versions };
}
