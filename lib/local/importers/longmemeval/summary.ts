import { z } from "zod";
import { type Claim, parseAt } from "@/lib/core/bundle";
import { readJson, type UploadFile } from "@/lib/local/files";

const Accuracy = z.object({ accuracy: z.number().nullish(), n: z.int().optional() });

/** The run summary that Engrava's harness writes beside its hypotheses. */
const Summary = z.object({
  system: z.string().optional(),
  split: z.string().optional(),
  reader_snapshot: z.string().nullish(),
  reader_model: z.string().nullish(),
  judge_snapshot: z.string().nullish(),
  judge_model: z.string().nullish(),
  n: z.int().optional(),
  metrics: z.object({
    overall_micro: z.number(),
    macro: z.number().nullish(),
    abstention: Accuracy.nullish(),
    per_category: z.record(z.string(), Accuracy).default({}),
  }),
});
export type Summary = z.infer<typeof Summary> & { file: string };

export const isSummary = (file: UploadFile): boolean => !file.isJsonLines() && file.has("metrics", "overall_micro");

export async function readSummary(file: UploadFile): Promise<Summary> {
  return { ...parseAt(Summary, await readJson(file), { file: file.path }), file: file.path };
}

export function claimsOf({ metrics, n }: Summary, track: string): Claim[] {
  const claim = (figure: z.infer<typeof Accuracy> | null | undefined, scope: Partial<Claim> = {}): Claim[] =>
    typeof figure?.accuracy === "number"
      ? [{ track, metric: "judge", value: figure.accuracy, n: figure.n, ...scope }]
      : [];
  return [
    ...claim({ accuracy: metrics.overall_micro, n }),
    ...claim(
      { accuracy: metrics.macro },
      { unchecked: "It is the mean of the six types' means, and not of the tasks." },
    ),
    ...claim(metrics.abstention, { slice: { name: "answerable", value: "no" } }),
    ...Object.entries(metrics.per_category).flatMap(([ability, figure]) => claim(figure, { ability })),
  ];
}
