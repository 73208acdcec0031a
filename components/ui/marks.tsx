import type { ReactNode } from "react";
import type { Trust } from "@/lib/core/bundle";
import { Badge } from "./badge";
import { Term } from "./term";

export function TrustMark({ trust }: { trust: Trust }): ReactNode {
  return (
    <Badge tone={trust === "rescored" ? "good" : "neutral"}>
      <Term name={trust}>{trust}</Term>
    </Badge>
  );
}

export function SyntheticMark(): ReactNode {
  return (
    <Badge tone="warn">
      <Term name="synthetic">synthetic</Term>
    </Badge>
  );
}

/** Stands where there is no figure, which is never the same as zero. */
export function Absent({ reason = "not recorded" }: { reason?: string }): ReactNode {
  return (
    <span role="img" aria-label={reason} title={reason} className="text-muted">
      –
    </span>
  );
}
