import { type Benchmark, trackOf } from "./definition";

/** Keys and forks may use ids that the definition does not list. Those stand as their own names. */
export const abilityName = (benchmark: Benchmark, id: string): string =>
  benchmark.abilities.find((ability) => ability.id === id)?.name ?? id;

export const trackName = (benchmark: Benchmark, id: string): string => trackOf(benchmark, id)?.name ?? id;

export const sliceValueName = ({ slices }: Benchmark, value: string): string =>
  slices.find(({ names }) => names && Object.hasOwn(names, value))?.names?.[value] ?? value;

export const sliceName = ({ slices }: Benchmark, id: string): string =>
  slices.find((slice) => slice.id === id)?.name ?? id;
