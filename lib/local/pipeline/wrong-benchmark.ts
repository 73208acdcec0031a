import { type Benchmark, builtInBenchmarks } from "@/lib/core/benchmarks";
import { type Declared, InputError, type RunReport } from "@/lib/core/bundle";
import { formatCount } from "@/lib/core/format-count";
import type { Upload } from "@/lib/local/files";
import { type ImportedRun, importRuns } from "@/lib/local/importers";
import type { ImportContext } from "@/lib/local/importers/importer";

const hasAbility = ({ abilities }: Benchmark, id: string | undefined): boolean =>
  abilities.some((ability) => ability.id === id);

/** A run's tasks, and those of them that test one of this benchmark's abilities. */
async function countTasks(run: ImportedRun, benchmark: Benchmark): Promise<{ all: number; itsOwn: number }> {
  const [all, itsOwn] = [new Set<string>(), new Set<string>()];
  for await (const record of run.records(null)) {
    if (record.kind !== "result") continue;
    all.add(record.result.task);
    if (hasAbility(benchmark, record.result.ability)) itsOwn.add(record.result.task);
  }
  return { all: all.size, itsOwn: itsOwn.size };
}

/**
 * Refuses results of one benchmark that were declared as another, which would put them on the wrong boards. It takes two
 * signs: the files alone are recognised as the other, and the tasks do not fit the declared one. They do not if they are
 * none, too many or on no track of it, if its key lacks most of them, or if they test the other's abilities and none of its own.
 * A maintainer's own benchmark may well be a variant of a built-in one, so it is never refused.
 */
export async function refuseWrongBenchmark(
  { benchmark: id, tracks, findings }: RunReport,
  upload: Upload,
  { benchmark: named, track: _track, ...declared }: Declared,
  context: ImportContext,
): Promise<void> {
  const benchmark = named && builtInBenchmarks.find((known) => known.id === id);
  if (!benchmark) return;
  const tooMany = tracks.find(({ answered, expected }) => answered > (expected ?? Infinity));
  const isOffTrack = tracks.some(({ track }) => !benchmark.tracks.some(({ id }) => id === track));
  const isOffKey = findings.some(({ code }) => code === "unknown-task");
  const lacksAbilities = !tracks
    .flatMap(({ metrics }) => Object.values(metrics))
    .some(({ abilities }) => Object.keys(abilities).some((ability) => hasAbility(benchmark, ability)));
  if (!tooMany && !isOffTrack && !isOffKey && !lacksAbilities) return;

  // A key that was given for the declared benchmark is refused for any other, which must not end this reading.
  const keyOf: ImportContext["keyOf"] = async (other) =>
    (await context.keyOf(other).catch(nullIfUnreadable)) ?? { key: null };
  const alone = await importRuns(upload, declared, { ...context, keyOf }).catch(nullIfUnreadable);
  const [run] = alone?.runs ?? [];
  const own = builtInBenchmarks.find((known) => known.id === run?.manifest.benchmark?.toLowerCase());
  if (!run || !own || own === benchmark) return;
  const refusal = (reason: string, otherwise = ""): InputError =>
    new InputError(
      { file: upload.name },
      `this is declared as ${benchmark.name}, but looks like a run of ${own.name}${reason}.`,
      `Declare ${own.id} as its benchmark, or none.${otherwise}`,
    );
  const count = (tasks: number | null): string => formatCount(tasks ?? 0);
  if (tooMany)
    throw refusal(`: it has ${count(tooMany.answered)} tasks, and ${benchmark.name} has ${count(tooMany.expected)}`);
  if (isOffTrack) throw refusal("", ` If it is a run of ${benchmark.name} after all, declare its track too.`);

  const tasks = await countTasks(run, own).catch(nullIfUnreadable);
  if (!tasks) return;
  const placed = tracks.reduce((sum, { answered }) => sum + answered, 0);
  if (isOffKey && placed < tasks.all / 2)
    throw refusal(`: the key of ${benchmark.name} has ${count(placed)} of its ${count(tasks.all)} tasks`);
  if (placed === 0) throw refusal(`: it answers no task of ${benchmark.name}`);
  if (!isOffKey && tasks.itsOwn > tasks.all / 2 && !(await context.keyOf(benchmark)).key)
    throw refusal(`: its tasks test the abilities of ${own.name}`);
}

function nullIfUnreadable(error: unknown): null {
  if (error instanceof InputError) return null;
  throw error;
}
