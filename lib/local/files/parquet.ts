import { closeSync, openSync, readSync } from "node:fs";
import { InputError } from "@/lib/core/bundle";
import type { Row } from "./json";
import { type Located, readHead } from "./text";

export const isParquet = (file: Located): boolean => readHead(file, 4) === "PAR1";

/** These columns of each row, with one row group in memory at a time. `rows` is how many the file has. */
export async function* parquetRows(
  { path, location }: Located,
  columns: string[],
): AsyncGenerator<Row & { index: number; rows: number }> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } = await import("hyparquet");
  try {
    const file = await asyncBufferFromFile(location);
    const metadata = await parquetMetadataAsync(file);
    let index = 0;
    for (const group of metadata.row_groups) {
      const span = { rowStart: index, rowEnd: index + Number(group.num_rows) };
      for (const value of await parquetReadObjects({ file, metadata, columns, ...span }))
        yield { value, place: { file: path, path: `row ${index}` }, index: index++, rows: Number(metadata.num_rows) };
    }
  } catch (cause) {
    if (!(cause instanceof Error) || "syscall" in cause) throw cause;
    const remedy = `The dataset has the columns ${columns.join(" and ")}, with Snappy compression or none.`;
    throw new InputError({ file: path }, `this Parquet file cannot be read (${cause.message}).`, remedy, { cause });
  }
}

const FOOTER_BYTES = 2 ** 18;

/** Whether a Parquet file's footer, which lists its columns, has this name. Formats are recognised by that. */
export function hasColumn({ location, size }: Located & { size: number }, name: string): boolean {
  const footer = Buffer.alloc(Math.min(size, FOOTER_BYTES));
  const descriptor = openSync(location, "r");
  try {
    readSync(descriptor, footer, { position: size - footer.length });
    return footer.includes(name);
  } finally {
    closeSync(descriptor);
  }
}
