import type { ReactNode } from "react";
import { KeepFresh } from "@/components/judge/keep-fresh";
import { Callout } from "@/components/ui/callout";
import { packTrouble } from "@/lib/site/queries/pack-trouble";
import type { RunView } from "@/lib/site/queries/run";

/** Says why a run's tasks do not open, while the file that holds them is lost or damaged. */
export async function LostPack({ run }: { run: RunView }): Promise<ReactNode> {
  const trouble = await packTrouble(run);
  if (!trouble) return null;
  const { message, isRebuilding } = trouble;
  return (
    <Callout tone="warn" title="Its tasks cannot be opened for now">
      {message} Its figures are not affected.
      {isRebuilding && <KeepFresh />}
    </Callout>
  );
}
