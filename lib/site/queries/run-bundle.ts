import { FORMAT } from "@/lib/core/bundle";
import { packAsBundle } from "@/lib/local/pipeline/pack-bundle";
import { packOf } from "./pack";
import type { RunView } from "./run";

/** The files of a run as a bundle, whatever format it was uploaded in. */
export async function bundleOf(run: RunView): Promise<ReturnType<typeof packAsBundle>> {
  const manifest = run.scoring?.manifest ?? { format: FORMAT };
  return packAsBundle(await packOf(run), manifest, run.declared.countMissingAsWrong);
}
