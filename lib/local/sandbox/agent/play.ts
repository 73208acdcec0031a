import type { Result, Step, Task } from "@/lib/core/bundle";
import { MemoryState } from "@/lib/core/trace";
import { linesOf, type Memory, type Session, tokensIn } from "./memory";
import { answer, probe, trackedFrom } from "./reasoner";

type Question = Pick<Task, "task" | "step" | "question" | "options">;
type Played = { steps: (Session & Pick<Step, "changes" | "probe" | "tokens">)[]; results: Result[] };

/** Takes a memory through an episode's sessions, probing it after each and asking each question when it is due. */
export function play(memory: Memory, sessions: Session[], questions: Question[]): Played {
  const played: Played = { steps: [], results: [] };
  const recorded = new MemoryState();
  const tracked = trackedFrom(sessions.slice(0, 1).flatMap(linesOf)[0]?.text ?? "");
  let before = 0;
  for (const session of sessions) {
    memory.observe(session);
    const entries = memory.entries();
    const { changes } = recorded.advance({ memory: entries });
    // As MemGym counts: the whole history so far, against what stands in for it.
    before += tokensIn(linesOf(session));
    const after = tokensIn(entries);
    const last = played.steps.at(-1);
    const carried = (last?.tokens && changes.every(({ op }) => op !== "delete")) || undefined;
    const tokens = after > 0 && after < before ? { before, after, carried } : undefined;
    const probed = last && changes.length === 0 ? last.probe : probe(tracked, entries.map(textOf));
    played.steps.push({ ...session, changes, tokens, probe: probed });

    for (const { task, question = "", options } of questions.filter(({ step }) => step === session.step)) {
      const context = memory.recall?.(question) ?? entries;
      played.results.push({
        task,
        answer: answer(question, options, context.map(textOf)),
        // The whole transcript is pinned in the steps already. A copy for each question would dwarf the rest.
        retrieved: tokensIn(context) === before ? undefined : context.map(({ id, text }) => ({ id, text })),
        usage: { inputTokens: tokensIn([...context, { text: question }]) },
      });
    }
  }
  return played;
}

const textOf = ({ text }: { text: string }): string => text;
