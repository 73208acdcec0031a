// A toy memory: the last 40 things said. Usage: npx tsx example.ts EXPORTED_FOLDER RUN_FOLDER
import { episodes, type Question, Recorder } from "./memboard-recorder";

const words = (text: string): string[] => [...new Set(text.toLowerCase().match(/\w{4,}/g))];

/** Call your model here, with `question.question` and any `question.options`. This only quotes its memory. */
async function reply(_question: Question, context: string[]): Promise<string> {
  return context.join(" ") || "unknown";
}

const [source = "sandbox", out = "run"] = process.argv.slice(2);
const run = new Recorder(out, { benchmark: "sandbox", system: "Last 40 lines", reasoner: "Quotes its context" });

for await (const sessions of episodes(source)) {
  let memory: string[] = [];
  for (const session of sessions) {
    const said = session.messages.flatMap(({ role, content = "" }) => (role === "assistant" ? [] : content));
    memory = [...memory, ...said].slice(-40);
    run.step(session, { memory });

    for (const question of session.questions) {
      const asked = words(question.question);
      const context = memory.filter((line) => words(line).filter((word) => asked.includes(word)).length > 1).slice(-3);
      run.answer(question, await reply(question, context), { retrieved: context });
    }
  }
}
