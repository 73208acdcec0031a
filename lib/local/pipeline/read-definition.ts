import { Benchmark } from "@/lib/core/benchmarks";
import { InputError, parseAt } from "@/lib/core/bundle";
import { AUTO, graders } from "@/lib/core/scoring";
import { readJson, type Source, withUpload } from "@/lib/local/files";

/** Reads a maintainer's definition of a benchmark. */
export function readDefinition(source: Source): Promise<Benchmark> {
  return withUpload(source, async ({ name, files: [file, other] }) => {
    const place = { file: name };
    if (!file || other) throw new InputError(place, "this holds several files.", "A definition is one JSON file.");
    const benchmark = parseAt(Benchmark, await readJson(file), place);
    const rules = [...benchmark.tracks, ...benchmark.metrics, benchmark.otherTracks];
    const unknown = rules.find(
      (rule) => rule?.grader !== undefined && rule.grader !== AUTO && !graders.has(rule.grader),
    );
    if (unknown)
      throw new InputError(
        place,
        `there is no grader "${unknown.grader}".`,
        `Name one of ${[...graders.keys()].join(", ")}.`,
      );
    return { ...benchmark, id: benchmark.id.toLowerCase() };
  });
}
