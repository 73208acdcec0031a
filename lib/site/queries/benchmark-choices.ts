import { siteBenchmarks } from "@/lib/site/store/benchmarks";

/** The benchmarks that a form offers. */
export async function benchmarkChoices(): Promise<{ value: string; label: string; tracks: string[] }[]> {
  const shown = (await siteBenchmarks()).filter(({ delisted }) => !delisted);
  return shown.map(({ id, name, tracks }) => ({ value: id, label: name, tracks: tracks.map((track) => track.id) }));
}
