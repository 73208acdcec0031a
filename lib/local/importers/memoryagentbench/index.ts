import type { Refiner } from "../rows";

/** The sets with several contexts ask a fixed number of questions about each, in order. */
const QUESTIONS_PER_CONTEXT: [set: RegExp, questions: number][] = [
  [/^eventqa/, 100],
  [/^longmemeval/, 60],
];

/** A row's `query` is the whole prompt, whose instructions and example would bury the question in every list. */
const questionIn = (prompt: string): string =>
  prompt
    .split(/Now Answer the Question:/i)
    .at(-1)
    ?.replace(/Answer:\s*$/, "")
    .trim() || prompt;

export const refineMemoryAgentBench: Refiner = () => (result) => {
  const { track = "", task, question } = result;
  const [, questions] = QUESTIONS_PER_CONTEXT.find(([set]) => set.test(track)) ?? [];
  return {
    ...result,
    question: question && questionIn(question),
    cluster: questions && /^\d+$/.test(task) ? `context ${Math.floor(Number(task) / questions)}` : undefined,
  };
};
