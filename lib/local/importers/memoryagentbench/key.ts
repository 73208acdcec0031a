import { z } from "zod";
import { type KeyRecord, parseAt, Text } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { hasColumn, isParquet, parquetRows, readRows, type UploadFile } from "@/lib/local/files";
import type { KeyImporter } from "../importer";

/** One context with its questions. A key does not need the context itself. */
const Context = z.object({
  questions: z.array(z.string()),
  answers: z.array(z.union([z.array(Text), Text])),
  metadata: z.object({ source: z.string().min(1) }),
});
const Paired = Context.refine(({ questions, answers }) => questions.length === answers.length, {
  path: ["answers"],
  error: "expected one for each question",
});

/** In JSON, a long first context hides every other field from view, and then the name of a split must tell. */
const SPLIT = /^(Accurate_Retrieval|Test_Time_Learning|Long_Range_Understanding|Conflict_Resolution)\b/;
const isDataset = (file: UploadFile): boolean =>
  isParquet(file)
    ? hasColumn(file, "qa_pair_ids")
    : file.has("context") && (file.has("questions", "answers", "source") || SPLIT.test(file.name));

export const memoryagentbenchKeyImporter: KeyImporter = {
  id: "memoryagentbench",
  name: "MemoryAgentBench's dataset",
  benchmark: "memoryagentbench",
  signature: ["context", "questions", "answers", "source", "qa_pair_ids"],
  recognises: ({ files }) => files.some(isDataset),
  async *read({ files }) {
    const contexts: (z.infer<typeof Context> & Pick<KeyRecord, "place">)[] = [];
    for (const file of files.filter(isDataset)) {
      const rows = isParquet(file) ? parquetRows(file, Object.keys(Context.shape)) : readRows(file);
      for await (const { value, place } of rows) contexts.push({ ...parseAt(Paired, value, place), place });
    }
    for (const [track, own] of groupBy(contexts, ({ metadata }) => metadata.source.replace(/\*$/, ""))) {
      // The harness numbers a set's questions straight through its contexts.
      let id = 0;
      for (const [index, { questions, answers, place }] of own.entries()) {
        const cluster = own.length > 1 ? `context ${index}` : undefined;
        for (const [at, question] of questions.entries())
          yield { kind: "task", task: { task: String(id++), track, cluster, question, gold: answers[at] }, place };
      }
    }
  },
};
