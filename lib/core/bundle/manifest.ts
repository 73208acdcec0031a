import { z } from "zod";
import { MOST_PAIRS } from "./declared-field";
import { cutTo, Id, isObject, Metadata, MOST_CHARS, Text, textOf } from "./values";

export const FORMAT = "memboard/1";

export const Baseline = z.enum(["no-memory", "full-history"]);
export type Baseline = z.infer<typeof Baseline>;

export const Claim = z.object({
  track: Id,
  metric: Id,
  value: z.number(),
  ability: Id.optional(),
  slice: z.object({ name: Id, value: Text }).optional(),
  /** Further tracks that the figure pools with `track`, task by task. */
  pooledWith: z.array(Id).optional(),
  /** How many tasks the figure covers. One over another task set than the server's is shown, not checked. */
  n: z.int().optional(),
  /** Why the figure cannot be checked, such as a rule that the server does not have. */
  unchecked: z.string().optional(),
});
export type Claim = z.infer<typeof Claim>;

const DEEPEST_GROUP = 4;

function flattened(settings: object, prefix = "", depth = 0): [name: string, value: unknown][] {
  return Object.entries(settings).flatMap(([name, value]) =>
    isObject(value) && depth < DEEPEST_GROUP
      ? flattened(value, `${prefix}${name}.`, depth + 1)
      : [[prefix + name, value]],
  );
}

/**
 * A harness may dump its whole configuration as its parameters, which is no reason to refuse its results. Each value
 * becomes a short text, and one in a group gets a name such as `memory.budget`. Undefined if nothing is set.
 */
export function parametersFrom(settings: object): Record<string, string> | undefined {
  const pairs = flattened(settings)
    .filter(([, value]) => value !== null && value !== undefined && value !== "")
    .slice(0, MOST_PAIRS)
    .map(([name, value]) => [cutTo(name, MOST_CHARS.name), cutTo(textOf(value), MOST_CHARS.name)]);
  return pairs.length ? Object.fromEntries(pairs) : undefined;
}

const Parameters = z.record(z.string(), z.unknown()).transform(parametersFrom);

export const Manifest = z.object({
  format: z.literal(FORMAT),
  benchmark: Id.optional(),
  system: Text.optional(),
  reasoner: Text.optional(),
  baseline: Baseline.optional(),
  judge: z.object({ model: Text, prompt: z.string().optional() }).optional(),
  mode: Text.optional(),
  parameters: Parameters.optional().catch(undefined),
  probe: z
    .object({ model: Text.optional(), question: z.string().optional(), vocabulary: z.int().positive().optional() })
    .optional(),
  claims: z.array(Claim).optional(),
  organization: Text.optional(),
  url: z.string().optional(),
  notes: z.string().optional(),
  /** Made up or simulated, and marked so wherever it shows. */
  synthetic: z.boolean().optional(),
  metadata: Metadata.optional(),
});
export type Manifest = z.infer<typeof Manifest>;

export const MANIFEST_NAMES = ["system", "reasoner", "organization", "mode", "benchmark"] as const;

/** A manifest that was accepted before there were limits, with its texts cut to them. */
export function withShortNames<Given extends Manifest>(manifest: Given): Given {
  const short = { ...manifest };
  for (const name of MANIFEST_NAMES) short[name] &&= cutTo(short[name], MOST_CHARS.name);
  short.judge &&= { ...short.judge, model: cutTo(short.judge.model, MOST_CHARS.name) };
  short.url &&= cutTo(short.url, MOST_CHARS.id);
  short.notes &&= cutTo(short.notes, MOST_CHARS.notes);
  return short;
}
