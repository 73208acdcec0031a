import type { ReactNode } from "react";
import { CopyText } from "@/components/ui/copy-text";
import { EmptyState } from "@/components/ui/empty-state";

const COMMAND = "memboard probe run/ --endpoint http://127.0.0.1:8080/v1 --model MODEL --out probed/";

export function NoProbes({ scope, hasSteps }: { scope: "run" | "track"; hasSteps: boolean }): ReactNode {
  return (
    <EmptyState title={`No graded task of this ${scope} has a belief-entropy probe`}>
      <div className="space-y-3">
        <p>
          A probe asks the model, after each step, what it knows from its memory alone. How unsure its reply is may show
          when that memory went bad.
        </p>
        <p>
          {!hasSteps && (
            <>
              First record the memory at each step, in a <code>steps.jsonl</code>.{" "}
            </>
          )}
          This adds probes through any OpenAI-compatible endpoint. Then upload the folder that it writes.
        </p>
        <div className="text-left">
          <CopyText text={COMMAND} />
        </div>
      </div>
    </EmptyState>
  );
}
