import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { BenchSite } from "./bench-site";
import { words } from "./inputs";
import { BIN, msOf, node, report, workerMegabytes } from "./measure";

const BYTES = 500e6;
const [STEPS, NOTES_A_STEP, TASKS] = [40, 8, 20];

type Note = { id: string; text: string; step: number };

const anyOf = <Item>(items: Item[], count: number): Item[] => items.toSorted(() => Math.random() - 0.5).slice(0, count);

/** One episode's lines. Memory gains notes and loses a few, and is written whole at every step. */
function linesOf(episode: string): { steps: string; results: string } {
  const told: Note[] = [];
  let memory: Omit<Note, "step">[] = [];
  let steps = "";
  for (let step = 1; step <= STEPS; step++) {
    const notes = Array.from({ length: NOTES_A_STEP }, (_, n) => ({ id: `${step}.${n}`, text: `${words(14)}.` }));
    told.push(...notes.map((note) => ({ ...note, step })));
    memory = [...memory.filter(() => Math.random() > 0.01), ...notes];
    const messages = notes.map(({ text }) => ({ role: "user", content: text }));
    steps += `${JSON.stringify({ episode, step, messages, memory })}\n`;
  }
  const results = anyOf(told, TASKS).map(({ id, text, step }) => {
    const gold = text.split(" ").slice(3, 6).join(" ");
    const answered = { answer: Math.random() < 0.6 ? gold : words(3), retrieved: anyOf(memory, 3) };
    const task = { task: `${episode}.${id}`, episode, question: `${words(8)}?`, gold, facts: [{ text: gold, step }] };
    return `${JSON.stringify({ ...task, ...answered })}\n`;
  });
  return { steps, results: results.join("") };
}

/** A bundle that is mostly snapshots. */
export function snapshots(): Promise<void> {
  return BenchSite.with(async (site) => {
    const run = site.write("snapshots", { "manifest.json": { format: "memboard/1", synthetic: true } });
    for (let episode = 0, bytes = 0; bytes < BYTES; episode++) {
      const { steps, results } = linesOf(`e${episode}`);
      appendFileSync(join(run, "steps.jsonl"), steps);
      appendFileSync(join(run, "results.jsonl"), results);
      bytes += steps.length;
    }
    const scored = await node(BIN, "score", run);
    report("`memboard score` on 500 MB of whole snapshots, with diagnosis", scored.seconds, "s", 20);
    report("… its peak memory", scored.megabytes, "MB", 500);
    report("Uploading them, first byte to browsable", (await msOf(() => site.ingest(run))) / 1000, "s", 20);
    report("… the worker's peak memory", workerMegabytes(site.server?.pid), "MB", 500);
  });
}
