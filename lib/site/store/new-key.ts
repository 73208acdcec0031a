import { join } from "node:path";
import { InputError, type Key, type KeyTask } from "@/lib/core/bundle";
import { requireBenchmark } from "./benchmarks";
import { putBlob } from "./blobs";
import { catalog, type KeyVersion } from "./catalog";
import { newId } from "./ids";
import { DamagedFile, repairBlob, retryAfterRepair } from "./intact-blobs";
import { requireKnownTracks, requireSameEpisodes, requireScorable, tooSmallToShow } from "./key-checks";
import { countedTasks, type KeyPart, storedLines } from "./key-part";
import { errataIn, errataOf, keyVersions, versionsByTrack } from "./keys";
import { requeue } from "./queue";
import { type Received, receive } from "./receive";
import { withScratch } from "./scratch";

/** What an admin may say about a new version. Whatever is left unsaid stays as it was. */
export type KeyChoices = {
  hidden?: boolean;
  /** Lets the tasks that earlier errata excluded count again. */
  dropErrata?: boolean;
};

type NewKey = KeyChoices & {
  benchmark: string;
  key: Key;
  note: string;
  /** The only tracks to add. All of the key's if absent. */
  tracks?: ReadonlySet<string>;
};

export type AddedKey = {
  /** One version, or two where the key has hidden and public tracks. */
  versions: { version: KeyVersion; isNew: boolean; tooSmall: string[] }[];
  /** How many tasks stay excluded although the file has them. */
  keptErrata: number;
  /** The numbers of the versions whose lost or damaged file this one replaced. */
  repaired: number[];
  requeued: number;
};

type ByTrack = ReadonlyMap<string, KeyVersion>;

/** A track keeps its secrecy unless the admin changes it. A new track is hidden if any of the benchmark's is. */
function partsOf({ key, hidden, tracks }: NewKey, byTrack: ByTrack): KeyPart[] {
  const anyHidden = [...byTrack.values()].some((version) => version.hidden);
  const isHidden = ({ track }: KeyTask): boolean => hidden ?? byTrack.get(track)?.hidden ?? anyHidden;
  const added = key.tasks.filter(({ track }) => tracks?.has(track) ?? true);
  return [true, false]
    .map((secret) => ({ key, hidden: secret, tasks: added.filter((task) => isHidden(task) === secret) }))
    .filter(({ tasks }) => tasks.length > 0);
}

/** Excludes from the key what the versions in use exclude, and returns how many tasks that is. */
async function keepErrata({ key, note }: NewKey, byTrack: ByTrack): Promise<number> {
  let kept = 0;
  for (const version of new Set(Array.from(key.tracks.keys()).flatMap((track) => byTrack.get(track) ?? []))) {
    const errata = await errataOf(version).catch((cause: unknown) => {
      if (!(cause instanceof DamagedFile)) throw cause;
      const problem = `the errata of key version ${version.version} cannot be kept, since its file is damaged.`;
      const remedy = "Run `memboard check --from BACKUP`, or drop the errata and publish them again.";
      throw new InputError({ file: note }, problem, remedy, { cause });
    });
    for (const { track, task: id, reason } of errata) {
      const task = byTrack.get(track) === version ? key.tracks.get(track)?.get(id) : undefined;
      if (!task || task.excluded !== undefined) continue;
      task.excluded = reason;
      kept++;
    }
  }
  return kept;
}

/** Adds a version, unless the same already grades its tracks, and has the benchmark's runs scored again under it. */
export async function addKey(added: NewKey): Promise<AddedKey> {
  const { key, note } = added;
  const benchmark = await requireBenchmark(added.benchmark);
  requireKnownTracks(benchmark, key, note);
  const earlier = await keyVersions(benchmark.id);
  const byTrack = versionsByTrack(earlier);

  return withScratch(async (scratch) => {
    const repaired: number[] = [];
    const write = async (part: Omit<KeyPart, "hidden">): Promise<Received> => {
      const file = await receive({ bytes: storedLines(part) }, join(scratch, newId()));
      for (const { id, version } of earlier.filter(({ sha256 }) => sha256 === file.sha256))
        if (await repairBlob(["keys", id], file)) repaired.push(version);
      return file;
    };
    // The key is written once before errata are applied, since that file may repair a damaged version from before them.
    const asGiven = await write({ key, tasks: key.tasks });
    const keptErrata = added.dropErrata ? 0 : await keepErrata(added, byTrack);

    const versions: AddedKey["versions"] = [];
    const fresh: { part: KeyPart; file: Received }[] = [];
    for (const part of partsOf(added, byTrack)) {
      const file = keptErrata === 0 && part.tasks.length === key.tasks.length ? asGiven : await write(part);
      const [same, ...others] = new Set(part.tasks.map(({ track }) => byTrack.get(track)));
      if (!others.length && same?.sha256 === file.sha256 && same.hidden === part.hidden) {
        versions.push({ version: same, isNew: false, tooSmall: [] });
        continue;
      }
      requireScorable(benchmark, part, note);
      await requireSameEpisodes(part, byTrack, note);
      fresh.push({ part, file });
    }

    const { created, requeued } = await createVersions(benchmark.id, note, (earlier[0]?.version ?? 0) + 1, fresh);
    // A run that failed before its first scoring has no benchmark yet, so all that the site failed are tried again.
    const retried = repaired.length ? await retryAfterRepair({}) : 0;
    return { versions: [...versions, ...created], keptErrata, repaired, requeued: requeued + retried };
  });
}

async function createVersions(
  benchmark: string,
  note: string,
  firstNumber: number,
  parts: readonly { part: KeyPart; file: Received }[],
): Promise<{ created: AddedKey["versions"]; requeued: number }> {
  if (parts.length === 0) return { created: [], requeued: 0 };
  const named = parts.map((stored) => ({ ...stored, id: newId() }));
  for (const { id, file } of named) await putBlob("keys", id, file.location);
  return catalog().$transaction(async (transaction) => {
    const created: AddedKey["versions"] = [];
    for (const [position, { id, part, file }] of named.entries()) {
      const errata = errataIn(part.tasks);
      const version = await transaction.keyVersion.create({
        data: {
          id,
          benchmark,
          version: firstNumber + position,
          hidden: part.hidden,
          sha256: file.sha256,
          note,
          tracks: countedTasks(part.tasks),
          excluded: errata.length,
          errata,
        },
      });
      created.push({ version, isNew: true, tooSmall: tooSmallToShow(part) });
    }
    // Work that is under way may have read the older key.
    const affected = [{ current: { benchmark } }, { status: "scoring" as const, currentId: null }];
    return { created, requeued: await requeue({ OR: affected }, transaction) };
  });
}
