import { QUIZ } from "./quiz";

/** The quiz, with uploaded verdicts and a prompt for the server's judge. */
export const JUDGED_QUIZ = {
  ...QUIZ,
  tracks: [{ ...QUIZ.tracks[0], metrics: ["score", "judge"], judgePrompt: "It is right if it holds the gold." }],
  metrics: [...QUIZ.metrics, { id: "judge", name: "Judge", grader: "judge" }],
};

/** The files of a bundle with these answers to q0, q1 and so on. Its own judge passed them all. */
export function judgedRun(system: string, answers: string[], line = {}) {
  return {
    "manifest.json": { format: "memboard/1", benchmark: "quiz", system, judge: { model: `${system}'s judge` } },
    "results.jsonl": answers.map((answer, n) => ({ task: `q${n}`, answer, verdict: true, ...line })),
  };
}

/** What a fair judge replies to a prompt's quoted data. An answer that starts with "reply:" dictates the reply. */
export function fairReply(said: string) {
  const { answer, gold } = JSON.parse(said);
  if (answer.startsWith("reply:")) return answer.slice("reply:".length);
  const right = answer.includes(gold);
  return JSON.stringify({ reason: `It ${right ? "names" : "lacks"} ${gold}.`, verdict: right ? "correct" : "wrong" });
}
