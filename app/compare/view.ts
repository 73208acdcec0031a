import { z } from "zod";
import { paths, type Query } from "@/components/ui/paths";
import { CHANGES, End } from "@/lib/core/comparison";
import { RunIds } from "@/lib/site/api/run-list";

const Text = z.string().max(200).optional();

export const CompareView = z.object({
  runs: RunIds,
  /** Sent where runs are picked in no telling order. Without it, the first of `runs` is the reference. */
  reference: z.literal("oldest").optional(),
  metric: Text,
  track: Text,
  ability: Text,
  /** The id of a board's permanent link, whose scorings are compared in place of today's. */
  at: Text,
  /** The run whose moves from the first are shown. */
  with: Text,
  from: End.optional(),
  to: End.optional(),
  change: z.enum(CHANGES).optional(),
  page: z.coerce.number().int().min(1).optional(),
});
export type CompareView = z.infer<typeof CompareView>;

export const compareHref = ({ runs, ...view }: CompareView, change: Query = {}): string =>
  paths.compare(runs, { ...view, page: null, from: null, to: null, change: null, ...change });

/** Runs go by letters, since their names are long and may be the same. */
export const letterOf = ({ runs }: CompareView, run: string): string => String.fromCharCode(65 + runs.indexOf(run));
