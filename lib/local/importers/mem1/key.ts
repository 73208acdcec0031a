import { mersenne } from "pure-rand/generator/mersenne";
import { z } from "zod";
import { InputError, type KeyRecord, parseAt } from "@/lib/core/bundle";
import { readHead, type UploadFile } from "@/lib/local/files";
import { Gold, taskOf } from "./objectives";

const Row = z.object({
  prompt: z.array(z.object({ content: z.string() })).min(1),
  reward_model: z.object({ ground_truth: z.object({ target: Gold }) }),
});

const [SAMPLE_SIZE, SAMPLE_SEED] = [1000, 42];

export const isMem1Dataset = (file: UploadFile): boolean => readHead(file, 4) === "PAR1";

/** The rows that pandas samples under a seed: the start of NumPy's legacy shuffle, drawn by masking and rejecting. */
export function sampledRows(rows: number, size: number, seed: number): number[] {
  const random = mersenne(seed);
  const order = Array.from({ length: rows }, (_, row) => row);
  for (let last = rows - 1; last > 0; last--) {
    const mask = -1 >>> Math.clz32(last);
    let pick: number;
    do pick = random.next() & mask;
    while (pick > last);
    [order[last], order[pick]] = [order[pick] ?? pick, order[last] ?? last];
  }
  return order.slice(0, size);
}

/** Rows that the harness does not sample are kept as excluded, so that they are neither missing nor unknown. */
export async function* readMem1Dataset(file: UploadFile): AsyncGenerator<KeyRecord> {
  let sample: Set<number> | undefined;
  for await (const { value, index, rows } of parquetRows(file, Object.keys(Row.shape))) {
    sample ??= new Set(sampledRows(rows, SAMPLE_SIZE, SAMPLE_SEED));
    const place = { file: file.path, path: `row ${index}` };
    const { prompt, reward_model } = parseAt(Row, value, place);
    const gold = reward_model.ground_truth.target;
    const excluded = sample.has(index) ? undefined : "It is not among the 1,000 rows that MEM1's harness samples.";
    yield { kind: "task", task: { ...taskOf(String(index), gold.length, prompt[0]?.content, gold), excluded }, place };
  }
}

/** One row group in memory at a time. */
async function* parquetRows(
  { path, location }: UploadFile,
  columns: string[],
): AsyncGenerator<{ value: unknown; index: number; rows: number }> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } = await import("hyparquet");
  try {
    const file = await asyncBufferFromFile(location);
    const metadata = await parquetMetadataAsync(file);
    let index = 0;
    for (const group of metadata.row_groups) {
      const span = { rowStart: index, rowEnd: index + Number(group.num_rows) };
      for (const value of await parquetReadObjects({ file, metadata, columns, ...span }))
        yield { value, index: index++, rows: Number(metadata.num_rows) };
    }
  } catch (cause) {
    if (!(cause instanceof Error) || "syscall" in cause) throw cause;
    const remedy = `MEM1's dataset has the columns ${columns.join(" and ")}, with Snappy compression or none.`;
    throw new InputError({ file: path }, `this Parquet file cannot be read (${cause.message}).`, remedy, { cause });
  }
}
