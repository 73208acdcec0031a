import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tokenEntropies } from "@/lib/core/entropy/entropy";
import { mean } from "@/lib/core/stats";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { ANCHORS } from "./anchors";
import { probeUpload } from "./probe";
import { ProbeSettings } from "./probe-settings";
import { llamaServer } from "./testing/llama-server";

/** The folder that `.ci/install-model` prints. */
const MODEL = process.env.MEMBOARD_TEST_MODEL ?? "";
if (!MODEL)
  process.stderr.write("Skipped, as MEMBOARD_TEST_MODEL is not set (see .ci/install-model): a trained model\n");

/** In nats. The server and the check both sum 32-bit floats, each in its own order. */
const ROUNDING = 0.001;

const TASK = "Task: find the river that runs through the town where Ada's sister was born.";
const MEMORIES = [
  "Nothing has been read yet.",
  TASK,
  `${TASK}\nAda's sister is Ines.\nInes was born in Coimbra.`,
  `${TASK}\nAda's sister is Ines.\nInes was born in Coimbra.\nThe Mondego runs through Coimbra.`,
  "Likes tea. Bus 14 at 7:05. Owes Ben 30 euros, or Ben owes 30.",
];

async function probed(endpoint: string, alternatives: number, vocabulary: number) {
  const run = folderWith({
    "manifest.json": { format: "memboard/1", system: "Notes" },
    "results.jsonl": [{ task: "t", episode: "e", reward: 1 }],
    "steps.jsonl": MEMORIES.map((memory, step) => ({ episode: "e", step, memory })),
  });
  const given = { endpoint, model: "trained", out: folderWith(), question: ANCHORS.progress, concurrency: 1 };
  const settings = ProbeSettings.parse({ ...given, maxTokens: 40, timeout: 600, alternatives, vocabulary });
  expect(await probeUpload(run, settings)).toMatchObject({ probed: MEMORIES.length });
  return (await score(settings.out)).episodes[0];
}

function exactEntropies(replies: number[][]): number[][] {
  const cases = MEMORIES.map((memory, at) => ({
    prompt: `<memory>\n${memory}\n</memory>\n\n${ANCHORS.progress}`,
    reply: replies[at],
  }));
  const script = join(import.meta.dirname, "../../../.ci/model/exact_entropy.py");
  const options = { input: JSON.stringify(cases), env: { ...process.env, OPENBLAS_NUM_THREADS: "1" } };
  return JSON.parse(execFileSync(join(MODEL, "python"), [script, MODEL], options).toString());
}

test.skipIf(!MODEL)(
  "the bounds hold a trained model's exact entropy at every token",
  { timeout: 900_000 },
  async () => {
    const vocabulary = JSON.parse(readFileSync(join(MODEL, "config.json"), "utf8")).vocab_size;
    // By default llama.cpp keeps attention's cache in 16 bits, which would make it a slightly different model.
    const { origin, stop } = await llamaServer(join(MODEL, "model.gguf"), "-c 512 -ctk f32 -ctv f32 -fa off");
    onTestFinished(stop);
    for (const alternatives of [5, 20]) {
      const { steps, outline } = await probed(`${origin}/v1`, alternatives, vocabulary);
      const exact = exactEntropies(steps.map(({ probe }) => probe.logprobs.content.map(({ id }) => id)));
      const tokens = steps.flatMap(({ probe }, step) =>
        tokenEntropies(probe, vocabulary).map(({ entropy }, at) => ({ ...entropy, exact: exact[step][at] })),
      );
      const holds = (low: number, value: number, high: number) => low - ROUNDING <= value && value <= high + ROUNDING;
      expect(tokens.length).toBeGreaterThan(100);
      expect(
        tokens.filter(({ value, tighter, upper, exact }) => !holds(Math.max(value, tighter), exact, upper)),
      ).toEqual([]);
      expect(outline.filter(({ entropy }, step) => !holds(entropy.value, mean(exact[step]), entropy.upper))).toEqual(
        [],
      );

      const means = ["value", "exact", "upper", "coverage"].map(
        (figure) => `${figure} ${mean(tokens.map((token) => token[figure])).toFixed(3)}`,
      );
      const byStep = outline.map(
        ({ entropy }, step) => `${entropy.value.toFixed(2)} of ${mean(exact[step]).toFixed(2)}`,
      );
      process.stderr.write(
        `Top ${alternatives}, ${tokens.length} tokens: ${means.join(", ")}. By step: ${byStep.join(", ")}\n`,
      );
    }
  },
);
