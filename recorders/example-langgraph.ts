// Records a LangGraph store. Usage: npx tsx example-langgraph.ts EXPORTED_FOLDER RUN_FOLDER
import { Embeddings } from "@langchain/core/embeddings";
import { InMemoryStore } from "@langchain/langgraph-checkpoint";
import { episodes, Recorder } from "./memboard-recorder";

const DIMS = 256;

/** Stands in for your embedding model, so that this runs offline: it counts words by their hash. */
class WordCounts extends Embeddings {
  async embedQuery(text: string): Promise<number[]> {
    const counts = new Array(DIMS).fill(0);
    for (const word of text.toLowerCase().match(/\w{4,}/g) ?? [])
      counts[[...word].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % DIMS, 0)]++;
    return counts;
  }

  embedDocuments(texts: string[]): Promise<number[][]> {
    return Promise.all(texts.map((text) => this.embedQuery(text)));
  }
}

const [source = "sandbox", out = "run"] = process.argv.slice(2);
const run = new Recorder(out, { benchmark: "sandbox", system: "LangGraph store", reasoner: "Quotes its context" });
const namespace = ["memories"];

for await (const sessions of episodes(source)) {
  const store = run.watch(
    new InMemoryStore({ index: { dims: DIMS, embeddings: new WordCounts({}), fields: ["text"] } }),
  );
  for (const session of sessions) {
    // Invoke your graph here, compiled with this store.
    for (const [turn, { role, content }] of session.messages.entries())
      if (role !== "assistant") await store.put(namespace, `${session.step}-${turn}`, { text: content });
    run.step(session);

    for (const question of session.questions) {
      const found = await store.search(namespace, { query: question.question, limit: 5 });
      run.answer(question, found.map(({ value }) => value.text).join(" "));
    }
  }
}
