import { z } from "zod";
import { MOST_PAIRS } from "./declared-field";
import { cutTo, Id, Metadata, MOST_CHARS, Text, textOf } from "./values";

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

/** A harness may dump its whole configuration here, which is no reason to refuse its results. Each value becomes a short text. */
const Parameters = z.record(z.string(), z.unknown()).transform((given) => {
  const set = Object.entries(given).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return Object.fromEntries(
    set
      .slice(0, MOST_PAIRS)
      .map(([name, value]) => [cutTo(name, MOST_CHARS.name), cutTo(textOf(value), MOST_CHARS.name)]),
  );
});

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
