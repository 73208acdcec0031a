import { z } from "zod";
import { Id } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { Amount, maybe, readAs } from "../foreign";

const Ids = maybe(z.array(Id));

const RunReport = z.object({
  total_instances: Amount,
  resolved_instances: Amount,
  resolved_ids: Ids,
  unresolved_ids: Ids,
  error_ids: Ids,
  empty_patch_ids: Ids,
  results: maybe(z.array(z.object({ instance_id: Id, reward: z.number() }))),
});

type SweReport = { file: string; resolved: Map<string, boolean>; rate?: number; total?: number };

/** Its lists of ids can push `resolved_ids` far down the file, so the count at its head stands in. */
export const isSweReport = (file: UploadFile): boolean =>
  file.name.endsWith(".json") && (file.has("resolved_ids") || file.has("resolved_instances", "total_instances"));

/** SWE-bench's report on a whole run, or MemGym's older `{results}`. An instance that errored is unresolved. */
export async function readSweReport(file: UploadFile): Promise<SweReport> {
  const report = (await readAs(RunReport, file)) ?? RunReport.parse({});
  const resolved = new Map<string, boolean>();
  for (const id of [report.unresolved_ids, report.error_ids, report.empty_patch_ids].flatMap((ids) => ids ?? []))
    resolved.set(id, false);
  for (const id of report.resolved_ids ?? []) resolved.set(id, true);
  for (const { instance_id, reward } of report.results ?? []) resolved.set(instance_id, reward > 0);
  const total = report.total_instances;
  const count = report.resolved_instances ?? report.resolved_ids?.length;
  return { file: file.path, resolved, total, rate: total && count !== undefined ? count / total : undefined };
}
