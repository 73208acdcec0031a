import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withLocalRuns } from "@/lib/local/pipeline";
import { writeFiles } from "../e2e/support/site";
import { reference } from "./inputs";
import { MADE_UP } from "./made-up-formats";
import { medianMs, report } from "./measure";

const REAL = {
  LoCoMo: "locomo-mem0-eval/memobase-0.0.37",
  LongMemEval: "longmemeval-official/s-rag-llama",
  AMemGym: "amemgym/qwen-awi",
  "Dynamic Cheatsheet": "dynamic-cheatsheet/aime2024-gpt-4o-cumulative",
  "tau2-bench": "tau2/grok3-4x4",
  "MemGym's tau2": "memgym/tau2_bench_run",
  "mini-swe-agent": "mini-swe-agent/gemini-3-pro",
  Inspect: "inspect/theory-of-mind",
};

async function compare(name: string, write: (folder: string, times: number) => void): Promise<void> {
  const timeOf = async (times: number, rounds: number): Promise<number> => {
    const path = mkdtempSync(join(tmpdir(), "memboard-bench-"));
    write(path, times);
    return medianMs(rounds, () => withLocalRuns({ path }, () => {})).finally(() => rmSync(path, { recursive: true }));
  };
  const usual = await timeOf(1, 5);
  report(
    `${name}: ten times the input that takes ${usual.toFixed(0)} ms`,
    (await timeOf(10, usual < 300 ? 3 : 1)) / usual,
    "×",
    12,
  );
}

/** Each importer from its files to a pack, at its usual size and at ten times that. Start-up is left out. */
export async function importers(): Promise<void> {
  for (const [name, { tasks, files }] of Object.entries(MADE_UP))
    await compare(name, (folder, times) =>
      writeFiles(folder, files(Array.from({ length: tasks * times }, (_, n) => n))),
    );
  for (const [name, path] of Object.entries(REAL)) {
    const real = reference(`corpus/${path}`);
    if (!real) continue;
    await compare(name, (folder, times) => {
      for (let copy = 0; copy < times; copy++) cpSync(real, join(folder, `run-${copy}`), { recursive: true });
    });
  }
}
