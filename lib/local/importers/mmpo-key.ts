import { isParquet } from "@/lib/local/files";
import type { KeyImporter } from "./importer";
import { readMem1Dataset } from "./mem1/key";
import { isMemagentDataset, readMemagentDataset } from "./memagent/key";

/** One importer for both harnesses, since a benchmark has one key and a folder may hold the files of each. */
export const mmpoKeyImporter: KeyImporter = {
  id: "mmpo",
  name: "MemAgent's or MEM1's dataset",
  benchmark: "mmpo",
  signature: ["context", "input", "answers", "num_docs", "index"],
  recognises: ({ files }) => files.some((file) => isMemagentDataset(file) || isParquet(file)),
  async *read({ files }) {
    for (const file of files) {
      if (isMemagentDataset(file)) yield* readMemagentDataset(file);
      else if (isParquet(file)) yield* readMem1Dataset(file);
    }
  },
};
