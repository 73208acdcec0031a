import { builtInBenchmarks } from "@/lib/core/benchmarks";
import { type Declared, InputError, type RunReport } from "@/lib/core/bundle";
import type { Upload } from "@/lib/local/files";
import { importRuns } from "@/lib/local/importers";
import type { ImportContext } from "@/lib/local/importers/importer";

/**
 * Refuses results of one benchmark that were declared as another, which would put them on the wrong boards. It takes two
 * signs: the tasks do not fit the declared benchmark, and the files alone are recognised as the other. A maintainer's
 * own benchmark may well be a variant of a built-in one, so it is never refused.
 */
export async function refuseWrongBenchmark(
  { benchmark: id, tracks }: RunReport,
  upload: Upload,
  { benchmark: named, track: _track, ...declared }: Declared,
  context: ImportContext,
): Promise<void> {
  const benchmark = named && builtInBenchmarks.find((known) => known.id === id);
  if (!benchmark) return;
  const misfit = tracks.find(
    ({ track, answered, expected }) =>
      answered > (expected ?? Infinity) || !benchmark.tracks.some(({ id }) => id === track),
  );
  if (!misfit) return;
  const alone = await importRuns(upload, declared, context).catch((error: unknown) =>
    error instanceof InputError ? null : Promise.reject(error),
  );
  const own = builtInBenchmarks.find((known) => known.id === alone?.runs[0]?.manifest.benchmark?.toLowerCase());
  if (!own || own === benchmark) return;
  const isTooMany = misfit.answered > (misfit.expected ?? Infinity);
  const [answered, expected] = [misfit.answered, misfit.expected ?? 0].map((count) => count.toLocaleString("en"));
  const counts = isTooMany ? `: it has ${answered} tasks, and ${benchmark.name} has ${expected}` : "";
  const otherwise = isTooMany ? "" : ` If it is a run of ${benchmark.name} after all, declare its track too.`;
  throw new InputError(
    { file: upload.name },
    `this is declared as ${benchmark.name}, but looks like a run of ${own.name}${counts}.`,
    `Declare ${own.id} as its benchmark, or none.${otherwise}`,
  );
}
