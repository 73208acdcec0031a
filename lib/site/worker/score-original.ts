import { join } from "node:path";
import { Declared } from "@/lib/core/bundle";
import type { Source } from "@/lib/local/files";
import { scoreUpload } from "@/lib/local/pipeline";
import { gradingOf } from "@/lib/site/store/attempts";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog, type Upload } from "@/lib/site/store/catalog";
import { keepReserve } from "@/lib/site/store/disk-space";
import { DamagedFile, intactFile } from "@/lib/site/store/intact-blobs";
import type { Job } from "@/lib/site/store/queue";
import { memoryUploadOf } from "@/lib/site/store/run-memory";
import type { FinishedRun } from "@/lib/site/store/scorings";
import { chooseKey, type SiteKey } from "./key-choice";

type Work = {
  declared: Declared;
  scratch: string;
  /** The scoring that this one repeats or replaces. */
  earlierId: string | null;
  /** Grades by the key versions that were in use at this time. By today's if absent. */
  keysAt?: Date;
  onProgress?: (records: number) => void;
};

async function intactSource({ id, sha256, filename }: Upload, what: string, scratch: string): Promise<Source> {
  const location = await intactFile(["originals", id], sha256);
  if (location) return { location, name: filename, scratch, requireSpace: keepReserve };
  throw new DamagedFile(
    `The site's copy of this ${what} is lost or damaged. The run is not at fault. Sending the same file again repairs it.`,
  );
}

/** Whether the earlier scoring read the same files in the same way. A new name changes nothing that is read. */
async function wasAccepted({ earlierId: id, declared }: Work, memory: Upload | null): Promise<boolean> {
  const earlier =
    id && (await catalog().scoring.findUnique({ where: { id }, select: { declared: true, createdAt: true } }));
  if (!earlier || (memory && memory.createdAt > earlier.createdAt)) return false;
  const before = Declared.parse(earlier.declared ?? declared);
  return before.benchmark === declared.benchmark && gradingOf(before) === gradingOf(declared);
}

/** Takes a run's stored original through the pipeline, once it has been found to be what was sent. */
export async function scoreOriginal(run: Job, work: Work): Promise<FinishedRun[]> {
  const { declared, scratch, keysAt, onProgress } = work;
  const memory = await memoryUploadOf(run);
  const keys = new Map<string | null, SiteKey>();
  const runs = await scoreUpload({
    source: await intactSource(run.upload, "upload", scratch),
    memory: memory ? await intactSource(memory, "run's memory store", scratch) : undefined,
    declared,
    part: run.part ?? undefined,
    wasAccepted: await wasAccepted(work, memory),
    benchmarks: await siteBenchmarks(),
    async keyFor(benchmark) {
      if (!benchmark) return { key: null };
      const chosen = await chooseKey(benchmark.id, run.id, keysAt);
      keys.set(benchmark.id, chosen);
      return chosen;
    },
    packFor: (position) => join(scratch, `${position}.pack`),
    onProgress,
  });
  return runs.map((scored) => ({ ...scored, keys: keys.get(scored.report.benchmark)?.versions ?? new Map() }));
}
