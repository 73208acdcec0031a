import { type Parameters, valueIn } from "./values";

// A filter is one text, as an address holds it: `budget=2000;seed=1`.

/** A semicolon ends a pair only where another follows, so that a value may hold one. */
const pairsOf = (filter = ""): string[] => filter.split(/;(?=[^;=]+=)/).filter(Boolean);

export function fitsFilter(parameters: Parameters, filter?: string): boolean {
  return pairsOf(filter).every((pair) => {
    const [name = "", ...value] = pair.split("=");
    return valueIn(parameters, name) === value.join("=");
  });
}

export const filteredNames = (filter?: string): string[] => pairsOf(filter).map((pair) => pair.split("=")[0] ?? "");

/** The filter with one parameter set to a value, or left free. Pairs are sorted, so that equal filters are equal texts. */
export function filterWith(filter: string | undefined, name: string, value: string | null): string {
  const others = pairsOf(filter).filter((pair) => !pair.startsWith(`${name}=`));
  return (value === null ? others : [...others, `${name}=${value}`]).sort().join(";");
}
