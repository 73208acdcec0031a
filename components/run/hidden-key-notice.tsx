import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { FEWEST_TASKS } from "@/lib/core/secrecy";

export function HiddenKeyNotice(): ReactNode {
  return (
    <Callout title="A hidden key graded this run">
      To keep its answers secret, only figures over {FEWEST_TASKS} tasks or more are shown, and only for a complete run.
      Tasks, causes and claims are not.
    </Callout>
  );
}
