import { posix } from "node:path";
import { type Declared, declaredWhere, isObject, Manifest } from "@/lib/core/bundle";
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
  const { judge, ...own } = declaredWhere(
    declared,
    ({ name, holdsFor }) => name in Manifest.shape && (isLead || holdsFor !== "lead"),
  );
  // Declared pairs add to those of the files, name by name.
  const overrides = Object.entries(own).map(([name, value]) => [
    name,
    isObject(value) ? Object.assign({}, Reflect.get(manifest, name), value) : value,
  ]);
  return withoutCredentials({
    ...manifest,
    system: manifest.system?.trim() || nameOfFile(uploadName),
    judge: judge && judge !== manifest.judge?.model ? { model: judge } : manifest.judge,
    ...Object.fromEntries(overrides),
  });
}
