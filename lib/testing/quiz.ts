/** An invented benchmark whose scores are easy to work out. */
export const QUIZ = {
  id: "quiz",
  name: "Quiz",
  synthetic: true,
  tracks: [{ id: "main", name: "Main", grader: "exact", metrics: ["score"] }],
  metrics: [{ id: "score", name: "Score" }],
};

export const quizKey = (tasks = 10) =>
  Array.from({ length: tasks }, (_, n) => ({ task: `q${n}`, track: "main", question: `Word ${n}?`, gold: `word${n}` }));

/** The files of a bundle that has the first `right` tasks right. */
export function quizRun(system: string, right: number, tasks = 10) {
  return {
    "manifest.json": { format: "memboard/1", benchmark: "quiz", system, synthetic: true },
    "results.jsonl": quizKey(tasks).map(({ task, gold }, n) => ({
      task,
      answer: n < right ? gold : "no idea",
      retrieved: [n === 3 ? "a note about a walrus" : "a note"],
    })),
  };
}
