import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { total } from "@/lib/core/stats";

export const BIN = "bin/memboard.mjs";

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export async function msOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeat<T>(times: number, work: (round: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let round = 0; round < times; round++) results.push(await work(round));
  return results;
}

export const medianMs = async (times: number, work: (round: number) => Promise<unknown>): Promise<number> =>
  median(await repeat(times, (round) => msOf(() => work(round))));

const TELL_PEAK = 'data:text/javascript,process.once("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

export type Usage = { seconds: number; megabytes: number; output: string };

/** Runs a Node program to its end, start-up included. */
export const node = (...args: string[]): Promise<Usage> => nodeIn(".", ...args);

export async function nodeIn(cwd: string, ...args: string[]): Promise<Usage> {
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", TELL_PEAK, ...args], { cwd });
  const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  if (code !== 0) throw new Error(`${args.join(" ")} ended with ${code}:\n${errors}`);
  const peaks = Array.from(errors.matchAll(/peak (\d+)/g), ([, kilobytes]) => Number(kilobytes) / 1024);
  return { seconds: (performance.now() - start) / 1000, megabytes: Math.max(...peaks), output };
}

const childrenOf = (pid: number | undefined): string[] =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];

function megabytesIn(file: string, field: string): number {
  // A child may have ended since it was listed.
  const status = existsSync(file) ? readFileSync(file, "utf8") : "";
  return Number(status.match(new RegExp(`^${field}:\\s+(\\d+)`, "m"))?.[1] ?? 0) / 1024;
}

/** The most memory that any of a server's workers has held. Only Linux tells. */
export function workerMegabytes(server: number | undefined): number {
  if (process.platform !== "linux") return Number.NaN;
  return Math.max(...childrenOf(server).map((pid) => megabytesIn(`/proc/${pid}/status`, "VmHWM")));
}

/** The most memory that a server and its children hold together during some work, with shared pages counted once. */
export async function siteMegabytes(server: number | undefined, work: Promise<unknown>): Promise<number> {
  if (process.platform !== "linux") return work.then(() => Number.NaN);
  let most = 0;
  const sampling = setInterval(() => {
    const each = [server, ...childrenOf(server)].map((pid) => megabytesIn(`/proc/${pid}/smaps_rollup`, "Pss"));
    most = Math.max(most, total(each));
  }, 500);
  await work.finally(() => clearInterval(sampling));
  return most;
}

const DECIMALS = { s: 2, "×": 2, ms: 0, MB: 0, KB: 0, errors: 0 } as const;

/** Prints a row of the Markdown table that docs/performance.md holds. */
export function report(work: string, value: number, unit: keyof typeof DECIMALS, target?: number): void {
  const verdict = target === undefined ? "" : `${target} ${unit}${value <= target ? "" : ", missed"}`;
  console.log(`| ${work} | ${value.toFixed(DECIMALS[unit])} ${unit} | ${verdict} |`);
}
