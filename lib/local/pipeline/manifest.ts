import { posix } from "node:path";
import type { Declared, Manifest } from "@/lib/core/bundle";
import { withoutCredentials } from "./credentials";

export type NamedManifest = Manifest & { system: string };

/** "memobase_eval.json.gz" names the system "memobase_eval", and "qwen-2.5" stays as it is. */
function nameOfFile(name: string): string {
  return posix.basename(name).replace(/(\.(jsonl?|ndjson|[ct]sv|txt|eval|zip|tar|t?gz))+$/i, "") || name;
}

/**
 * What is declared overrides the files. Where an upload holds several runs, the declared system and baseline
 * describe only its lead run, so that the others keep the names that tell them apart.
 */
export function withDeclared(
  manifest: Manifest,
  declared: Declared,
  uploadName: string,
  isLead: boolean,
): NamedManifest {
  const own = isLead ? declared : {};
  return withoutCredentials({
    ...manifest,
    benchmark: declared.benchmark ?? manifest.benchmark,
    system: own.system ?? (manifest.system?.trim() || nameOfFile(uploadName)),
    baseline: own.baseline ?? manifest.baseline,
    reasoner: declared.reasoner ?? manifest.reasoner,
    judge: declared.judge && declared.judge !== manifest.judge?.model ? { model: declared.judge } : manifest.judge,
    mode: declared.mode ?? manifest.mode,
    organization: declared.organization ?? manifest.organization,
  });
}
