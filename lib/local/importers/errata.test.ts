import { join } from "node:path";
import { expect, test } from "vitest";
import { withUpload } from "@/lib/local/files";
import { readKey } from "@/lib/local/pipeline";
import { folderWith } from "@/lib/testing/files";
import { key } from "@/lib/testing/locomo";
import { readErrata } from "./errata";

async function disputed(name: string, content: unknown) {
  const read = await readKey({ location: key() });
  const location = join(folderWith({ [name]: content }), name);
  const errata = await withUpload({ location }, ({ files }) => readErrata(files[0], read.key));
  return [...errata].map(([{ task }, reason]) => [task, reason]);
}

test.each([
  ["e.txt", "\ufeffconv-02#1 \r\n\r\n", "disputed"],
  ["e.json", ["conv-02#1"], "disputed"],
  ["e.jsonl", [{ task: "conv-02#1", reason: "vague" }], "vague"],
  ["e.json", [{ question_id: "locomo_1_qa1", error_type: "TEMPORAL_ERROR" }], "temporal error"],
])("reads errata from %s: %j", async (name, content, reason) => {
  expect(await disputed(name, content)).toEqual([["conv-02#1", reason]]);
});

test("an id that the key lacks, and a comment, are refused with their line", async () => {
  await expect(disputed("e.txt", "conv-02#1\nconv-09#1")).rejects.toThrow('line 2: task "conv-09#1" is not in the key');
  await expect(disputed("e.jsonl", '// mine\n{"task": "conv-02#1"}')).rejects.toThrow("Remove any comment");
});
