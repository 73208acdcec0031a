import { mersenne } from "pure-rand/generator/mersenne";
import { z } from "zod";
import { type KeyRecord, parseAt } from "@/lib/core/bundle";
import { parquetRows, type UploadFile } from "@/lib/local/files";
import { Gold, taskOf } from "./objectives";

const Row = z.object({
  prompt: z.array(z.object({ content: z.string() })).min(1),
  reward_model: z.object({ ground_truth: z.object({ target: Gold }) }),
});

const [SAMPLE_SIZE, SAMPLE_SEED] = [1000, 42];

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
  for await (const { value, place, index, rows } of parquetRows(file, Object.keys(Row.shape))) {
    sample ??= new Set(sampledRows(rows, SAMPLE_SIZE, SAMPLE_SEED));
    const { prompt, reward_model } = parseAt(Row, value, place);
    const gold = reward_model.ground_truth.target;
    const excluded = sample.has(index) ? undefined : "It is not among the 1,000 rows that MEM1's harness samples.";
    yield { kind: "task", task: { ...taskOf(String(index), gold.length, prompt[0]?.content, gold), excluded }, place };
  }
}
