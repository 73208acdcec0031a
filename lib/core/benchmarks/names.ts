import { ownValue } from "@/lib/core/own-value";
import { type Benchmark, trackOf } from "./definition";

/** Keys and forks may use ids that the definition does not list. Those stand as their own names. */
export const abilityName = (benchmark: Benchmark, id: string): string =>
  benchmark.abilities.find((ability) => ability.id === id)?.name ?? id;

/** Compares two abilities' ids, so that every table lists them in the order of the definition. */
export function abilityOrder({ abilities }: Benchmark): (a: string | null, b: string | null) => number {
  const places = new Map<string | null, number>(abilities.map(({ id }, place) => [id, place]));
  return (a, b) => (places.get(a) ?? places.size) - (places.get(b) ?? places.size);
}

export const trackName = (benchmark: Benchmark, id: string): string => trackOf(benchmark, id)?.name ?? id;

export const sliceValueName = ({ slices }: Benchmark, value: string): string =>
  slices.flatMap(({ names }) => ownValue(names, value) ?? [])[0] ?? value;

export const sliceName = ({ slices }: Benchmark, id: string): string =>
  slices.find((slice) => slice.id === id)?.name ?? id;
