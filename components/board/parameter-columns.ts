import type { Row } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import { tellingParameters, varyingParameters } from "@/lib/core/parameters";
import { groupBy } from "@/lib/core/stats/group-by";

/** Each owner has parameters of their own, and a board has room for few of them. */
const MOST_COLUMNS = 8;

export const parameterColumnId = (name: string): string => `param.${name}`;

/** The parameters that vary among these rows: first those that tell one system's runs apart, then those that several runs have. */
export const boardParameters = memoized((rows: readonly Row[]): string[] => {
  const runs = rows.map(({ contender }) => contender).filter(({ parameters }) => Object.keys(parameters).length > 0);
  const telling = [...groupBy(runs, ({ system }) => system).values()].flatMap((namesakes) =>
    tellingParameters(namesakes.map(({ parameters }) => parameters)),
  );
  const uses = groupBy(
    runs.flatMap(({ parameters }) => Object.keys(parameters)),
    (name) => name,
  );
  const commonFirst = (names: string[]): string[] =>
    names.sort((a, b) => (uses.get(b)?.length ?? 0) - (uses.get(a)?.length ?? 0));
  const varying = varyingParameters(rows.map(({ contender }) => contender.parameters)).filter(
    (name) => (uses.get(name)?.length ?? 0) > 1,
  );
  return [...new Set([...commonFirst(telling), ...commonFirst(varying)])].slice(0, MOST_COLUMNS);
});
