/** A quiz whose facts were told in English and stored in Portuguese, so that words cannot find them in memory. */
export const DOUBTFUL_KEY = [
  { task: "pet", question: "What pet did Ada adopt?", gold: "a dog" },
  { task: "job", question: "What is Ada's new job?", gold: "baker" },
  { task: "car", question: "What colour is Ada's car?", gold: "yellow" },
].map((task) => ({ ...task, track: "main", episode: "ada", facts: [{ text: task.gold, step: 1 }] }));

const [DOG, BAKER, CAR] = ["Adotou um cachorro no inverno", "Trabalha agora como padeira", "Comprou um carro usado"];
const SAID = "I adopted a dog in the winter. My new job is as a baker. And the car that I bought is yellow.";

/** The dog is stored and later dropped, the job is kept and not retrieved, and the car is stored without its colour. */
export function doubtfulRun(system: string, note = "Gosta muito de chá") {
  return {
    "manifest.json": { format: "memboard/1", benchmark: "quiz", system, synthetic: true },
    "results.jsonl": DOUBTFUL_KEY.map(({ task }) => ({ task, answer: "no idea", retrieved: [CAR] })),
    "steps.jsonl": [
      { episode: "ada", step: 1, messages: [{ role: "user", content: SAID }], memory: [DOG, BAKER, CAR, note] },
      { episode: "ada", step: 2, messages: [{ role: "user", content: "It is raining." }], memory: [BAKER, CAR, note] },
    ],
  };
}

const PORTUGUESE: Record<string, string> = { "a dog": "cachorro", baker: "padeira", yellow: "amarelo" };

/** What a model that reads both languages replies to a doubt's quoted data. */
export function bilingualReply(said: string) {
  const { fact, entries } = JSON.parse(said);
  const quote = PORTUGUESE[fact];
  const holder = entries.find(({ text }: { text: string }) => quote && text.includes(quote));
  return JSON.stringify(holder ? { entry: holder.entry, quote } : { entry: "none" });
}
