import { words } from "./inputs";

type Format = { tasks: number; files(tasks: number[]): Record<string, unknown> };

const flip = (): number => Number(Math.random() < 0.5);
const turns = <Turn>(count: number, make: (turn: number) => Turn): Turn[] =>
  Array.from({ length: count }, (_, turn) => make(turn));

/** The formats of which no real file is public, each with the number of tasks in a full run. */
export const MADE_UP: Record<string, Format> = {
  "A plain table": {
    tasks: 5000,
    files: (tasks) => ({
      "run.csv": `task,answer,gold\n${tasks.map((n) => `q${n},${words(3)},${words(2)}\n`).join("")}`,
    }),
  },
  "SWE-Gym": {
    tasks: 200,
    files: (tasks) => ({
      "summary.json": {
        config: { model: "made-up", memory_type: "llm_summarizing" },
        results: { total_instances: tasks.length },
        instance_results: tasks.map((n) => ({ instance_id: `i${n}`, status: "Submitted", reward: flip() })),
      },
      ...Object.fromEntries(
        tasks.map((n) => {
          const steps = turns(40, (turn) => ({
            action: words(60),
            metadata: { role: turn % 2 ? "assistant" : "user" },
            info: {},
          }));
          return [`trajectories/i${n}.traj.json`, { num_episodes: 1, episodes: [{ steps }] }];
        }),
      ),
    }),
  },
  WebArena: {
    tasks: 200,
    files: (tasks) => ({
      "args.json": { app_name: "mail", policy_model: "made-up", memory_model: "webarena_structured" },
      ...Object.fromEntries(
        tasks.flatMap((n) => {
          const steps = turns(15, (turn) => ({ observation: { url: `/page/${turn}` }, action: words(30), info: {} }));
          return [
            [`mail/task_h${n}/result.json`, { example_id: `task_h${n}`, app_name: "mail", reward: flip() }],
            [`mail/task_h${n}/trajectory.json`, { episodes: [{ steps }] }],
          ];
        }),
      ),
    }),
  },
  CodeQA: {
    tasks: 4000,
    files: (tasks) => ({
      "out.json": tasks.map((n) => {
        const score = flip();
        const qa_scores = [{ qa_id: "q", score, predicted_answer: words(30), gold_answer: words(15) }];
        return { instance_id: `i${n}`, strategy: "evicted_basic", qa_scores, fact_scores: [], qa_accuracy: score };
      }),
    }),
  },
  "Deep research": {
    tasks: 1200,
    files: (tasks) => {
      const per_instance = tasks.map((n) => ({ instance_id: `i${n}`, score: flip(), recall: Math.random() }));
      return { "out.json": { per_stratum: { "3hop": { strategies: { ir_bm25: { per_instance } } } } } };
    },
  },
  MemRM: {
    tasks: 3000,
    files: (tasks) => ({
      "rm.json": {
        reports: [{ dataset: "iid-heldout", threshold: 0.88 }],
        per_row_predictions: {
          "iid-heldout": tasks.map((n) => ({
            instance_id: `t${n >> 3}`,
            prob_safe: Math.random(),
            true_label: flip(),
          })),
        },
      },
    }),
  },
  MemAgent: {
    tasks: 1280,
    files: (tasks) => ({
      "ruler_hqa_50/recurrent.jsonl": tasks.map((index) => {
        const pred = words(2);
        const question = { input: `${words(15)}?`, answers: [flip() ? pred : words(2)], num_docs: 50, index };
        return { ...question, _id: index, response: `${words(80)}. So the answer is ${pred}.`, pred };
      }),
    }),
  },
  MEM1: {
    tasks: 1000,
    files: (tasks) => ({
      "rag_train_reconstruction_dicts_made-up.jsonl": tasks.map((index) => {
        const [first, second] = [`<think>${words(30)}</think>`, `<think>${words(50)}</think>`];
        return {
          q: `Answer the following questions: ${words(8)}?; ${words(8)}?`,
          t0: first,
          r0: `${first}<search>${words(4)}</search>`,
          i0: `<information>${words(200)}</information>`,
          t1: second,
          r1: `${second}<answer>${words(1)}; ${words(1)}</answer>`,
          index,
          Golden_answer: [[words(1)], [words(1)]],
          Exact_match: 0,
        };
      }),
    }),
  },
};
