import { statSync } from "node:fs";
import { type Command, Option } from "commander";
import type { Benchmark } from "@/lib/core/benchmarks";
import { DECLARED_FIELDS, Declared, type DeclaredField, isObject, parseAt } from "@/lib/core/bundle";
import { IN_ARGUMENTS } from "./flags";

/** Help for the flags that accept more than the site's form does. */
const HINTS: Partial<Record<keyof Declared, string>> = { benchmark: "A benchmark's id, or a file that defines one." };

function optionOf(field: DeclaredField): Option {
  const flag = `--${field.flag ?? field.name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  const hint = (HINTS[field.name] ?? field.hint).replace(/^.|\.$/g, (end) => (end === "." ? "" : end.toLowerCase()));
  switch (field.kind) {
    case "text":
      return new Option(`${flag} <${field.valueName}>`, hint);
    case "choice":
      return new Option(`${flag} <kind>`, hint).choices(Object.keys(field.choices));
    case "switch":
      return new Option(flag, `${field.label.toLowerCase()}: ${hint}`);
    case "pairs":
      return new Option(`${flag} <NAME=VALUE>`, `${hint} (may be repeated)`).argParser(
        (pair, earlier: string[] = []) => [...earlier, pair],
      );
  }
}

/** The flags by which a submitter says what the files do not: one for each declared field. */
export function withDeclaringFlags(command: Command): Command {
  command.optionsGroup("Declaring the run:");
  for (const field of DECLARED_FIELDS) command.addOption(optionOf(field));
  return command;
}

function fieldsIn(flags: unknown): Declared {
  const given = DECLARED_FIELDS.map((field) => [
    field.name,
    isObject(flags) ? flags[optionOf(field).attributeName()] : undefined,
  ]);
  return parseAt(Declared, Object.fromEntries(given.filter(([, value]) => value !== undefined)), IN_ARGUMENTS);
}

/** What the flags declare. If `--benchmark` names a file, its definition comes too, and its id is what is declared. */
export async function declaredBy(flags: unknown): Promise<{ declared: Declared; benchmarks?: Benchmark[] }> {
  const declared = fieldsIn(flags);
  const named = declared.benchmark;
  if (!named) return { declared };
  const { builtInBenchmarks } = await import("@/lib/core/benchmarks");
  if (builtInBenchmarks.some(({ id }) => id === named)) return { declared };
  if (!named.endsWith(".json") && !statSync(named, { throwIfNoEntry: false })?.isFile()) return { declared };
  const { readDefinition } = await import("@/lib/local/pipeline/read-definition");
  const benchmark = await readDefinition({ location: named });
  return { declared: { ...declared, benchmark: benchmark.id }, benchmarks: [benchmark] };
}
