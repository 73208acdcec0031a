import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { InputError } from "@/lib/core/bundle";
import { withinNesting } from "./nesting";
import { readText } from "./text";
import type { UploadFile } from "./upload";

export type Path = readonly (string | number | null)[];

/** The values whose path passes the filter. The file may hold several documents, one after another. */
export async function* streamValues(file: UploadFile, filter: (path: Path) => boolean): AsyncGenerator<unknown> {
  const [{ default: Pick }, { default: Parser }, { default: StreamValues }] = await Promise.all([
    import("stream-json/filters/Pick.js"),
    import("stream-json/Parser.js"),
    import("stream-json/streamers/StreamValues.js"),
  ]);
  const values = new StreamValues();
  // A fault in any stage destroys the last, and so reaches the loop below.
  pipeline(
    Readable.from(readText(file)),
    new Parser({ streamValues: false, jsonStreaming: true }),
    new Pick({ filter }),
    values,
  ).catch(() => {});
  try {
    for await (const { value } of values) yield withinNesting(value, { file: file.path });
  } catch (cause) {
    if (cause instanceof InputError || !(cause instanceof Error) || "syscall" in cause) throw cause;
    const remedy = "Check that it is whole. A very large document, or records that span lines, may not hold NaN.";
    throw new InputError({ file: file.path }, `this is not JSON (${cause.message}).`, remedy, { cause });
  }
}
