/** Where in an upload something stands. A JSON document has no useful lines, so its rows are named by `path`. */
export type Place = { file: string | null; line?: number | null; path?: string };

export function describePlace({ file, line, path }: Place): string {
  return [file, line ? `line ${line}` : null, path].filter(Boolean).join(", ");
}

/** Input that cannot be read. The fault is the file's, never the server's, and trying again will not help. */
export class InputError extends Error {
  override readonly name: string = "InputError";

  constructor(
    readonly place: Place,
    readonly problem: string,
    readonly remedy: string,
    options?: ErrorOptions,
  ) {
    super(`${[describePlace(place), problem].filter(Boolean).join(": ")} ${remedy}`, options);
  }
}

/** A file's first rows, and what about them is unclear. Failures stored by 0.1.0 have no `problem`. */
export type TablePreview = { columns: string[]; rows: string[][]; problem?: string };

/** Rows in which some field's role is in doubt. The run's page shows the first of them, and asks. */
export class UnclearColumns extends InputError {
  override readonly name: string = "UnclearColumns";

  constructor(
    place: Place,
    problem: string,
    readonly preview: TablePreview,
    role: string,
  ) {
    super(place, problem, `Say which is which: on the run's page, or with --${role}-column.`);
  }
}

/** Remedies are read on a page as well as in a terminal, so they name the way in both. */
export const WHERE_IDS_ARE =
  "The benchmark's questions list the ids: get them from the Submit page, or with `memboard key export`.";
