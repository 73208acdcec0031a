import { appendFile, mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@/lib/core/bundle";
import { manifestOf } from "./files";
import { type Policy, policies, sweep as sweepPolicies } from "./policies";
import { simulate } from "./simulate";

type SandboxPolicy = Pick<Policy, "id" | "name" | "description" | "baseline">;

const described = ({ id, name, description, baseline }: Policy): SandboxPolicy => ({ id, name, description, baseline });

export const sandboxPolicies: readonly SandboxPolicy[] = policies.map(described);

export type SandboxOptions = {
  /** A folder that is empty or does not exist yet. */
  out: string;
  personas?: number;
  seed?: number;
  /** The id of the only policy to run. All of them if absent. */
  policy?: string;
  /** Runs one policy under several budgets and seeds, in place of the reference policies. */
  sweep?: boolean;
};

/** `runs` holds each policy's bundle folder. `out` itself reads as the key, with its sessions. */
type WrittenSandbox = { personas: number; tasks: number; runs: (SandboxPolicy & { folder: string })[] };

/** Writes the key, the sessions, the questions and the policies' runs, one persona at a time. */
export async function writeSandbox(options: SandboxOptions): Promise<WrittenSandbox> {
  const { out, personas = 9, seed = 1, policy, sweep } = options;
  const offered = sweep ? sweepPolicies : policies;
  const chosen = offered.filter(({ id }) => id === (policy ?? id));
  if (chosen.length === 0) {
    const remedy = `Choose one of ${offered.map(({ id }) => id).join(", ")}.`;
    throw new InputError({ file: null }, `there is no policy "${policy}".`, remedy);
  }
  await makeEmptyFolder(out);
  const folderOf = (id: string): string => join(out, "runs", id);
  for (const { id } of chosen) await mkdir(folderOf(id), { recursive: true });

  let tasks = 0;
  for await (const { name, text, lineCount } of simulate(seed, personas, chosen)) {
    if (name === "key.jsonl") tasks += lineCount;
    await appendFile(join(out, name), text);
  }
  // Manifests come last, so that an interrupted run cannot be taken for a bundle.
  for (const one of chosen)
    await writeFile(join(folderOf(one.id), "manifest.json"), `${JSON.stringify(manifestOf(one, seed), null, 2)}\n`);
  return { personas, tasks, runs: chosen.map((one) => ({ ...described(one), folder: folderOf(one.id) })) };
}

/** Writing among other files could destroy one, or leave an old run beside a key that it did not answer. */
async function makeEmptyFolder(folder: string): Promise<void> {
  const remedy = "Name a new or empty folder.";
  await mkdir(folder, { recursive: true }).catch((cause: NodeJS.ErrnoException) => {
    throw new InputError({ file: folder }, `no folder can be made here (${cause.code}).`, remedy, { cause });
  });
  if ((await readdir(folder)).length) throw new InputError({ file: folder }, "this folder is not empty.", remedy);
}
