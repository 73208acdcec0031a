import { z } from "zod";
import { Id, isObject, type KeyRecord, type KeyTask, type Place, parseAt, Text } from "@/lib/core/bundle";
import type { CodeQaRubric, DrRubric } from "@/lib/core/scoring/graders/fact-keywords";
import { readRows, type Upload, type UploadFile } from "@/lib/local/files";
import { Amount, incidental, Label, maybe } from "../foreign";
import type { KeyImporter } from "../importer";
import { DrIds, stratumOfHops, stratumOfName } from "./dr-ids";

const CodeQaInstance = z.object({
  instance_id: Id,
  qa_pairs: z.array(z.object({ qa_id: Id, question: Text, gold_answer: Text, linked_fact_ids: maybe(z.array(Id)) })),
  grounding_facts: z.array(z.object({ id: Id, content: z.string() })),
});

const DrInstance = z.object({
  instance_id: Id,
  question: Text,
  answer: Text,
  num_hops: Amount,
  grounding_facts: z.array(
    z.object({
      fact_id: Id,
      content: z.string(),
      intermediate_answer: incidental(Text),
      source_paragraph_title: Label,
    }),
  ),
  memory_required_facts: maybe(z.array(Id)),
  turns: incidental(z.array(z.object({ turn_index: z.int(), documents: z.array(z.object({ title: Label })) }))),
});

function codeQaTask(value: unknown, place: Place): KeyTask {
  const { instance_id, qa_pairs, grounding_facts } = parseAt(CodeQaInstance, value, place);
  const metadata: CodeQaRubric = {
    questions: qa_pairs.map(({ qa_id, linked_fact_ids = [] }) => ({ id: qa_id, facts: linked_fact_ids })),
    groundingFacts: grounding_facts.map(({ id, content }) => ({ id, text: content })),
  };
  return {
    task: instance_id,
    track: "codeqa",
    question: qa_pairs.map(({ qa_id, question }) => `${qa_id}: ${question}`).join("\n"),
    gold: Object.fromEntries(qa_pairs.map(({ qa_id, gold_answer }) => [qa_id, gold_answer])),
    metadata,
  };
}

function drTask(value: unknown, place: Place, ids: DrIds): KeyTask {
  const {
    instance_id,
    question,
    answer,
    num_hops,
    grounding_facts,
    memory_required_facts = [],
    turns,
  } = parseAt(DrInstance, value, place);
  const required = memory_required_facts.map((id) => grounding_facts.findLast(({ fact_id }) => fact_id === id));
  const metadata: DrRubric = {
    requiredFacts: required.map((fact) =>
      fact ? { text: fact.content, answer: fact.intermediate_answer ?? "" } : null,
    ),
  };
  const shownAt = (title: string | undefined): number | undefined =>
    title
      ? turns?.find(({ documents }) => documents.some((document) => document.title === title))?.turn_index
      : undefined;
  const facts = required.flatMap((fact) =>
    fact ? { text: fact.content, step: shownAt(fact.source_paragraph_title) } : [],
  );
  return {
    ...ids.next(instance_id, stratumOfHops(num_hops) ?? stratumOfName(place.file ?? "")),
    track: "dr",
    question,
    gold: answer,
    facts: facts.length ? facts : undefined,
    metadata,
  };
}

/** A row can run to megabytes, so only its first fields are in view. */
const isDataset = (file: UploadFile): boolean =>
  file.has("instance_id") &&
  (file.has("task_prompt", "memory_files") ||
    file.has("qa_pairs", "grounding_facts") ||
    file.has("num_hops", "question", "answer"));

async function* read({ files }: Upload): AsyncGenerator<KeyRecord> {
  const ids = new DrIds(null, Infinity);
  const shared = new Set<string>();
  const dr: { task: KeyTask; place: Place }[] = [];
  const codeQa = new Map<string, UploadFile>();
  for (const file of files.filter(isDataset)) {
    for await (const { value, place } of readRows(file)) {
      if (isObject(value) && "num_hops" in value) {
        const task = drTask(value, place, ids);
        if (task.cluster && task.cluster !== task.task) shared.add(task.cluster);
        dr.push({ task, place });
        continue;
      }
      const task = codeQaTask(value, place);
      // Each token budget has a file of its own, with the same instances.
      if ((codeQa.get(task.task) ?? file) !== file) continue;
      codeQa.set(task.task, file);
      yield { kind: "task", task, place };
    }
  }
  // A run's rows with a shared id cannot be matched to the dataset's, so no facts are held against them.
  for (const { task, place } of dr)
    yield {
      kind: "task",
      task: shared.has(task.cluster ?? "") ? { ...task, facts: undefined, metadata: undefined } : task,
      place,
    };
}

export const memgymKeyImporter: KeyImporter = {
  id: "memgym",
  name: "MemGym's CodeQA or deep-research dataset",
  benchmark: "memgym",
  signature: ["instance_id", "base_instance", "grounding_facts", "memory_files", "distractors"],
  recognises: ({ files }) => files.some(isDataset),
  read,
};
