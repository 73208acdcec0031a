export type Query = Record<string, string | number | boolean | null | undefined>;

/** Parameters that are empty, false or absent are left out. */
export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(
    ([, value]) => value !== undefined && value !== null && value !== "" && value !== false,
  );
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}

const path = (query: Query | undefined, ...segments: string[]): string =>
  withQuery(`/${segments.map(encodeURIComponent).join("/")}`, query);

/** The address of every page whose path holds an id. Ids are users' text, such as `conv-26#0`. */
export const paths = {
  benchmark: (benchmark: string, query?: Query): string => path(query, "boards", benchmark),
  board: (benchmark: string, track: string, query?: Query): string => path(query, "boards", benchmark, track),
  keyVersion: (benchmark: string, version: number): string => path({}, "keys", benchmark, String(version)),
  ability: (family: string, query?: Query): string => path(query, "abilities", family),
  run: (run: string, query?: Query): string => path(query, "runs", run),
  runPage: (run: string, page: string, query?: Query): string => path(query, "runs", run, page),
  tasks: (run: string, query?: Query): string => path(query, "runs", run, "tasks"),
  task: (run: string, task: string, query?: Query): string => path(query, "runs", run, "tasks", task),
  episode: (run: string, episode: string, query?: Query): string => path(query, "runs", run, "episodes", episode),
  experiments: (query?: Query): string => path(query, "experiments"),
  compare: (runs: readonly string[], query?: Query): string => path({ runs: runs.join(","), ...query }, "compare"),
  savedReport: (runs: readonly string[], query?: Query): string =>
    path({ runs: runs.join(","), ...query }, "api", "v1", "report.html"),
  tasksCsv: (runs: readonly string[], query?: Query): string =>
    path({ runs: runs.join(","), ...query }, "api", "v1", "tasks.csv"),
};
